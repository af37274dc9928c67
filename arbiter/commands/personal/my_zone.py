"""`my zone`, by which someone chooses the time zone in which they give and are told times."""

from collections.abc import Callable
from dataclasses import dataclass

from arbiter.commands.definition import Parameter, command
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.players.profiles import Profiles
from components.runtime.config.settings import Settings
from components.runtime.zones import find_zone, write_time
from tablehall import Notice, Refusal, Text

_EXAMPLE = "my zone Europe/Berlin"
_THE_HALLS = "auto"


def _read_zone(words: str) -> str:
    named = words.lower().removeprefix("is ")
    if zone := named if named == _THE_HALLS else find_zone(named):
        return zone
    advice = Text('Name a large city or a zone, as in "{example}".', example=_EXAMPLE)
    raise Refusal("malformed", Text('There is no time zone called "{word}".', word=words).with_advice(advice))


@dataclass(eq=False)
class MyZone(Feature):
    settings: Settings
    profiles: Profiles
    unix_time: Callable[[], float]

    @command(
        "my zone",
        Text("choose your time zone"),
        Parameter(Text.in_context("parameter", "ZONE"), _read_zone, rest=True, optional=True),
        example=_EXAMPLE,
        aliases=("my timezone", "timezone"),
        in_lobby=True,
    )
    def my_zone(self, call: Call, chosen: str | None) -> Notice:
        profile = self.profiles[call.player]
        if chosen:
            profile.preferences.zone = None if chosen == _THE_HALLS else chosen
            self.profiles.save(profile)
        zone = profile.preferences.zone or self.settings.hall.zone
        now = write_time(self.unix_time(), zone)
        if profile.preferences.zone:
            return Notice.of("zone", Text("In your time zone it is {time}.", time=now), zone=zone)
        text = Text("You use the hall's time zone, in which it is {time}.", time=now)
        advice = Text('To choose your own, type it like "{example}".', example=_EXAMPLE)
        return Notice.of("zone", text.with_advice(advice), zone=zone)
