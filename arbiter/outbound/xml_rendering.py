"""Turns a message into XML, in the language of the person who reads it."""

from collections import defaultdict
from dataclasses import replace
from typing import assert_never

from arbiter.outbound.guest_naming import VERBATIM, GuestNaming
from arbiter.outbound.message_types import (
    Announcement,
    BarePresence,
    BareUpdate,
    Boilerplate,
    ChatNotice,
    ChatUpdate,
    FormAnswer,
    Invitation,
    IqAnswer,
    Message,
    Ping,
    RoomUpdate,
    Secret,
    Showing,
    SiblingNote,
    UpdateInResult,
)
from arbiter.outbound.stencils import Stencils
from components.runtime.languages import Language, Languages, tag_of
from components.runtime.xmpp import notes, room_notes
from components.runtime.xmpp.pictures import write_picture
from components.runtime.xmpp.stanza import new_id, update_id
from tablehall import Notice, Refusal, State, Text
from tablehall.wire import address
from tablehall.wire.protocol import PING, write_notice, write_refusal, write_state
from tablehall.wire.text import translate, with_twins
from tablehall.wire.xml import Xml, element, in_language, join

CONFERENCE = "jabber:x:conference"


class Renderer:
    def __init__(self, arbiter: str, languages: Languages, stencils: Stencils, naming: GuestNaming) -> None:
        self._arbiter, self._languages, self._stencils, self._naming = arbiter, languages, stencils, naming

    def render(self, message: Message) -> Xml:
        """One stanza. An update with a picture has two, and a message for several readers may have one for each."""
        match message:
            case IqAnswer():
                return self._iq_answer(message)
            case BareUpdate() | UpdateInResult() if "hall" in message.state.view:
                return self._stencils.write(replace(message, state=self._state(message.state, message.to)))
            case BareUpdate() | UpdateInResult():
                return self._stencils.write(message)
            case ChatUpdate():
                return self._chat_update(message)
            case ChatNotice():
                notice = self._notice(message.notice, message.to)
                chat = _chat(message, notice.text if message.has_body else None, write_notice(notice), message.id)
                return self.labelled(chat, message.to)
            case RoomUpdate():
                parts = [part for showing in message.showings for part in self._parts(showing, message.is_whole)]
                note = room_notes.Update(room=message.room, parts=parts, playing=message.playing)
                return notes.message(self._arbiter, message.to, note)
            case Announcement():
                return join([self._announcement(message, some) for some in self._by_language(message.devices).values()])
            case SiblingNote():
                said = self._note(message)
                return notes.message(
                    self._arbiter, message.to, message.seal(said) if message.seal else said, message.id
                )
            case FormAnswer():
                text = self._words(message.text, message.to)
                return self.labelled(message.order.completion(text, message.failed), message.to)
            case Invitation():
                # It has no body, because clients drop either the invitation or the body of a message with both. It is
                # of the type `normal`, because Gajim looks for an invitation in no other.
                invitation = element("x", xmlns=CONFERENCE, jid=message.room)
                return element("message", invitation, from_=message.sender, to=message.to, id=new_id())
            case Ping():
                ping = element("ping", xmlns=PING)
                return element("iq", ping, type="get", id=message.id, from_=message.sender, to=message.to)
            case BarePresence():
                return element("presence", type=message.type, from_=message.sender, to=message.to)
            case Boilerplate():
                return message.stanza
        assert_never(message)

    def secrets(self, message: ChatNotice | ChatUpdate) -> list[Secret]:
        """In place of `render`, the bodies alone, to be encrypted. The state and the notice are left off."""
        if isinstance(message, ChatNotice):
            return [Secret(message.to, message.id or new_id(), self._notice(message.notice, message.to).text)]
        bodies = message.picture, message.body and self._words(message.body, message.to)
        return [Secret(message.to, update_id(message.state.table), body) for body in bodies if body]

    def _chat_update(self, message: ChatUpdate) -> Xml:
        table, language = message.state.table, self._languages.of(address.bare(message.to))
        body = message.body and self._naming.applied(translate(message.body, language))
        twinned = ChatUpdate(message.to, message.sender, _twinned(message.state, language), None, None)
        update = in_language(self._stencils.write(twinned, update_id(table), body), tag_of(language))
        if message.picture:
            return join([_chat(message, None, write_picture(message.picture), update_id(table)), update])
        return update

    def _iq_answer(self, answer: IqAnswer) -> Xml:
        iq, content = answer.iq, answer.content
        if content is None:
            return iq.result()
        if isinstance(content, State):
            return iq.result(write_state(self._state(content, answer.to)))
        if isinstance(content, Notice):
            return self.labelled(iq.result(write_notice(self._notice(content, answer.to))), answer.to)
        refusal = Refusal(content.condition, self._words(content.text, answer.to))
        return self.labelled(iq.error(write_refusal(refusal)), answer.to)

    def _parts(self, showing: Showing, is_whole: bool) -> list[room_notes.Part]:
        """A part of the note to rooms for each language that the devices read. The public part is in the hall's."""
        readers, public = self._by_language(showing.devices), self._languages.of_hall()
        if showing.is_public:
            readers.setdefault(public, [])
        return [
            room_notes.Part(
                to=None if is_whole and showing.is_public and language is public else devices,
                for_history=showing.is_public and language is public,
                language=tag_of(language),
                body=showing.body and self._naming.applied(translate(showing.body, language)),
                picture=showing.picture,
                state=showing.state and _twinned(showing.state, language),
            )
            for language, devices in readers.items()
        ]

    def _announcement(self, message: Announcement, devices: list[str]) -> Xml:
        """The note to rooms for devices that read the same language."""
        notice = self._notice(message.notice, devices[0])
        note = room_notes.Announce(room=message.room, jids=devices, about=message.about, notice=notice, id=message.id)
        return notes.message(self._arbiter, message.to, note)

    def _by_language(self, devices: list[str]) -> dict[Language, list[str]]:
        readers: defaultdict[Language, list[str]] = defaultdict(list)
        for device in devices:
            readers[self._languages.of(address.bare(device))].append(device)
        return readers

    def _note(self, message: SiblingNote) -> notes.Note:
        if (reader := message.reader) is None:
            return message.note
        fields = vars(message.note).items()
        translated = {
            name: self._notice(value, reader) if isinstance(value, Notice) else self._words(value, reader)
            for name, value in fields
            if isinstance(value, Text | Notice)
        }
        states = {name: self._state(value, reader) for name, value in fields if isinstance(value, State)}
        return message.note.model_copy(update=translated | states)

    def _notice(self, notice: Notice, reader: str) -> Notice:
        language = self._languages.of(address.bare(reader))
        text, data = translate(notice.text, language), with_twins(notice.data, language)
        return Notice(notice.kind, text if notice.kind in VERBATIM else self._naming.applied(text), data)

    def _state(self, state: State, reader: str) -> State:
        return _twinned(state, self._languages.of(address.bare(reader)))

    def labelled(self, stanza: Xml, reader: str) -> Xml:
        """The stanza with the `xml:lang` of its words."""
        return in_language(stanza, tag_of(self._languages.of(address.bare(reader))))

    def _words(self, words: str, reader: str) -> str:
        return self._naming.applied(translate(words, self._languages.of(address.bare(reader))))


def _twinned(state: State, language: Language) -> State:
    """Only a detailed state has translated twins."""
    return replace(state, view=with_twins(state.view, language)) if language and "hall" in state.view else state


def _chat(message: ChatNotice | ChatUpdate, body: str | None, payload: Xml, id: str | None = None) -> Xml:
    text = body and element("body", body)
    return element("message", text, payload, from_=message.sender, to=message.to, type="chat", id=id or new_id())
