"""Refusals inside the hall: the codes by which its own code tells them apart, and the notice that carries one."""

from tablehall import Notice, Refusal, Text
from tablehall.wire.protocol import Condition


class CodedRefusal(Refusal):
    """A refusal with a code that is more exact than its condition. The code is not sent to players."""

    def __init__(self, condition: Condition, code: str, text: str) -> None:
        super().__init__(condition, text)
        self.code = code


def code_of(refusal: Refusal) -> str:
    """The code of a refusal, or its condition if it has none."""
    return refusal.code if isinstance(refusal, CodedRefusal) else refusal.condition


def notice_of(refusal: Refusal) -> Notice:
    """A refusal as it is sent in a message. Clients show one of type `error` as a failed delivery, or not at all."""
    return Notice.of("refused", refusal.text, condition=refusal.condition)


def fault() -> Refusal:
    """The answer to a request that raised an unexpected exception."""
    text = Text("That hit a fault in the hall, and nothing has changed. Try again in a moment.")
    return Refusal("unavailable", text)
