"""Commands as a menu with forms (XEP-0050, XEP-0004). A filled form is only another way to type the command.

A command has at most one form, so nothing is remembered between showing it and getting it back.
"""

from collections.abc import Iterable
from gettext import NullTranslations
from xml.etree.ElementTree import Element

from pydantic import BaseModel

from components.runtime.xmpp.discovery import INFO_QUERY, ITEMS_QUERY, Description
from components.runtime.xmpp.stanza import Stanza, new_id
from tablehall import Text
from tablehall.wire.protocol import DISCO_ITEMS, stanza_error
from tablehall.wire.text import Translatable, translate
from tablehall.wire.xml import Xml, element

COMMANDS = "http://jabber.org/protocol/commands"
DATA = "jabber:x:data"
MENU_FEATURES = (COMMANDS, DATA, DISCO_ITEMS)
LONGEST_WORDS = 2_000


class Entry(BaseModel):
    """One command of the menu."""

    name: str
    summary: Translatable
    example: str
    fields: dict[str, bool]
    """The names of the form's fields in the order in which they are typed, and whether each is required."""

    @property
    def node(self) -> str:
        return self.name.replace(" ", "-")  # In Profanity a node is typed as one word.

    def title(self, language: NullTranslations | None) -> str:
        """Its name stays English, as it is typed."""
        return translate(Text("{usage}: {summary}", usage=self.name.capitalize(), summary=self.summary), language)

    def form(self, language: NullTranslations | None) -> Xml:
        fields = (
            element(
                "field",
                element("required") if needed else None,
                var=name,
                type="text-single",
                label=_label(name, language),
            )
            for name, needed in self.fields.items()
        )
        hint = Text('The same as typing, for example, "{example}".', example=self.example)
        instructions = self.example and element("instructions", translate(hint, language))
        return element("x", element("title", self.title(language)), instructions, *fields, xmlns=DATA, type="form")

    def words(self, form: Element | None) -> str:
        """The command as a player would have typed it: its name, and then the values in the submitted form."""
        fields = () if form is None else form.iterfind(f"{{{DATA}}}field")
        values = {field.get("var"): field.findtext(f"{{{DATA}}}value", "").strip() for field in fields}
        return " ".join(filter(None, [self.name, *(values.get(name) for name in self.fields)]))


class Order(BaseModel):
    """A command that was chosen from the menu and is ready to run, with what is needed to answer its IQ."""

    sender: str
    to: str
    id: str
    node: str
    session: str
    words: str

    def completion(self, text: str, failed: bool) -> Xml:
        """The IQ result that ends the command and shows `text`.

        A failure is also sent as a result, because clients show a command's note, and often not an error's text.
        """
        note = element("note", text, type="error" if failed else "info")
        command = element("command", note, xmlns=COMMANDS, node=self.node, sessionid=self.session, status="completed")
        return element("iq", command, type="result", id=self.id, from_=self.to, to=self.sender)


class Menu:
    """The list of ad-hoc commands. It answers queries about them, and turns a submitted form into an `Order`."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries = {entry.node: entry for entry in entries}

    def take(self, iq: Stanza, language: NullTranslations | None) -> Xml | Order | None:
        """Returns the answer to send for an IQ, or an `Order` to run, or None if the IQ is not about the menu."""
        node = iq.xml[0].get("node", "") if iq.query else ""
        entry = self._entries.get(node)
        if iq.type == "set" and iq.query == f"{{{COMMANDS}}}command":
            return _execute(iq, entry, language) if entry else iq.error(stanza_error("cancel", "item-not-found"))
        if iq.type == "get" and iq.query == ITEMS_QUERY and node == COMMANDS:
            listed = (
                element("item", jid=iq.to, node=one.node, name=one.title(language)) for one in self._entries.values()
            )
            return iq.result(element("query", *listed, xmlns=DISCO_ITEMS, node=node))
        if iq.type == "get" and iq.query == INFO_QUERY and node == COMMANDS:
            return iq.result(
                Description("automation", "command-list", translate(Text("Commands"), language), ()).info(node)
            )
        if iq.type == "get" and iq.query == INFO_QUERY and entry:
            return iq.result(
                Description("automation", "command-node", entry.title(language), (COMMANDS, DATA)).info(node)
            )
        return None


def _label(field: str, language: NullTranslations | None) -> str:
    """A field is named as its parameter is in `help`."""
    return (language.pgettext("parameter", field) if language else field).title()


def _execute(iq: Stanza, entry: Entry, language: NullTranslations | None) -> Xml | Order:
    """Takes one step of a command: returns its form, a cancellation or an error to send, or else the `Order`."""
    action, form = iq.xml[0].get("action", "execute"), iq.xml[0].find(f"{{{DATA}}}x")
    session = iq.xml[0].get("sessionid") or new_id()
    words = entry.words(form)
    if len(words) + len(session) + len(iq.id) > LONGEST_WORDS:  # The ids are echoed, and an order goes into a note.
        text = translate(Text("That is too long."), language)
        return iq.error(stanza_error("modify", "bad-request", text, element("bad-payload", xmlns=COMMANDS)))

    def stage(status: str, *content: Xml) -> Xml:
        return iq.result(
            element("command", *content, xmlns=COMMANDS, node=entry.node, sessionid=session, status=status)
        )

    if action == "cancel" or (form is not None and form.get("type") == "cancel"):
        return stage("canceled")
    if action not in ("execute", "complete"):
        fault = "bad-action" if action in ("next", "prev") else "malformed-action"
        return iq.error(stanza_error("modify", "bad-request", detail=element(fault, xmlns=COMMANDS)))
    if entry.fields and form is None:
        return stage("executing", element("actions", element("complete"), execute="complete"), entry.form(language))
    return Order(sender=iq.sender, to=iq.to, id=iq.id, node=entry.node, session=session, words=words)
