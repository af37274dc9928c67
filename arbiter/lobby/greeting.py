"""How the hall introduces itself in chat, in the club's own words."""

from dataclasses import dataclass

from arbiter.live.status_text import how_to_start
from arbiter.lobby.guest_rights import GuestRights
from components.runtime.config.settings import Settings
from components.runtime.languages import Languages
from tablehall import Text, locales
from tablehall.wire.text import without_advice


def how_to_switch(besides: str | None = None) -> Text:
    """What to type for each language, after its own name. It has no other word, so that anyone can read it."""
    others = (code for code in locales.codes() if code != besides)
    return Text.joined(" · ", (f'{locales.name_of(code)}: "language {code}"' for code in others))


@dataclass(eq=False)
class Greeting:
    settings: Settings
    guest_rights: GuestRights
    languages: Languages

    def welcome(self, player: str) -> Text:
        """What a newcomer is told first. Its last line offers the other languages, if the hall has any."""
        text, others = self._welcome(player), how_to_switch(besides=self.languages.code_of(player))
        if not others:
            return text
        if (brief := without_advice(text)) is None:
            return Text.joined("\n", (text, others))
        return Text.joined("", [brief]).with_advice(Text.joined("\n", (text.parameters["parts"][1], others)))

    def _welcome(self, player: str) -> Text:
        hall = self.settings.hall
        hello = Text("Welcome to {hall}.", hall=hall.title.removesuffix("."))
        if not self.guest_rights.has(player, "play"):
            return Text.joined("\n", (hello, hall.welcome, self.guest_rights.explain("play")))
        if hall.welcome:
            return Text.joined("\n", (hello, hall.welcome, Text.joined(" ", (how_to_start(), self.see_rules()))))
        return hello.with_advice(Text.joined(" ", (how_to_start(), self.see_rules())))

    def introduction(self) -> list[Text]:
        """The line that heads `help`, if the club has named the hall."""
        name = self.settings.hall.name.removesuffix(".")
        return [Text("This is {hall}.", hall=name)] if name else []

    def see_rules(self) -> Text | None:
        """How to read the rules or find the contact, if the club has given either."""
        hall = self.settings.hall
        if hall.rules:
            return Text('Type "rules" for the rules of {hall}.', hall=hall.title.removesuffix("."))
        if hall.contact:
            return Text('Type "contact" to reach whoever runs {hall}.', hall=hall.title.removesuffix("."))
        return None
