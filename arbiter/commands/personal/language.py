"""`language`, by which someone chooses the language that the hall speaks to them."""

import unicodedata
from dataclasses import dataclass
from functools import cache

from arbiter.commands.definition import Parameter, command
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.greeting import how_to_switch
from arbiter.players.language_wishes import LanguageWishes
from components.runtime.languages import Languages
from tablehall import Notice, Refusal, Text, locales

_AUTOMATIC = ("auto", "automatic")


def _read_language(words: str) -> str:
    named = _plain(words).strip("\"'.! ")
    if named in _AUTOMATIC:
        return _AUTOMATIC[0]
    if code := locales.matching(named) or _by_name(locales.codes()).get(named):
        return code
    text = Text('The hall has no language "{word}".', word=words)
    raise Refusal("malformed", text.with_advice(how_to_switch()))


@cache
def _by_name(codes: tuple[str, ...]) -> dict[str, str]:
    """The languages' codes by their names in each of them: "deutsch", "german" and "allemand"."""
    return {_plain(name): code for code in codes for name in locales.names_of(code)}


def _plain(words: str) -> str:
    """In lower case and without accents, as a foreign keyboard may have to type it."""
    return "".join(one for one in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(one))


@dataclass(eq=False)
class LanguageCommand(Feature):
    languages: Languages
    language_wishes: LanguageWishes

    @command(
        "language",
        Text("choose your language"),
        Parameter(Text.in_context("parameter", "CODE"), _read_language, rest=True, optional=True),
        example="language en",
        aliases=("languages", "my language"),
        despite_ban=True,
        in_lobby=True,
    )
    async def language(self, call: Call, code: str | None) -> Notice:
        if code:
            self.language_wishes.choose(call.player, None if code in _AUTOMATIC else code)
            await self.languages.load(call.player)
        now, is_chosen = self.languages.code_of(call.player), bool(self.languages.wishes_of(call.player).chosen)
        # Translators: {language} is the name of your own language, in your language.
        text = Text("Your language: {language}.", language=locales.name_of(now))
        undo = Text('Type "language auto" to follow your client again.') if is_chosen else None
        advice = Text.joined("\n", (undo, how_to_switch(besides=now)))
        names = {one: locales.name_of(one) for one in locales.codes()}
        told = text.with_advice(advice) if advice else text
        return Notice.of("language", told, language=now, chosen=is_chosen, languages=names)
