"""A report in words. Typed text is put on one line after its speaker's address, so it cannot pose as another's."""

from arbiter.lobby.sanctions import moment
from arbiter.moderation.recent_talk import TalkLine
from tablehall import Text


def headline(reporter: str, accused: str, nick: str | None, reason: str) -> Text:
    return Text("{reporter} reports {accused}: {reason}", reporter=reporter, accused=_who(accused, nick), reason=reason)


def quote(line: TalkLine, longest: int = 1000) -> Text:
    words = " ".join(line.words.split())
    return Text(
        "{time}, in {room}, {speaker}: {words}",
        time=moment(line.said_at),
        room=line.room,
        speaker=_who(line.speaker, line.nick),
        words=words if len(words) <= longest else f"{words[:longest]}…",
    )


def _who(account: str, nick: str | None) -> str:
    return Text('{account} (as "{nick}")', account=account, nick=" ".join(nick.split())) if nick else account
