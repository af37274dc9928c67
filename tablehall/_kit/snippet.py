"""The `snippet` decorator, which makes a step for scripts out of a coroutine function."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any

from tablehall._kit.scripted_bot import ScriptedBot
from tablehall._kit.stack import Event
from tablehall._kit.vetting import Vet

Work = Callable[..., Awaitable[Any]]


@dataclass(frozen=True, slots=True)
class Snippet:
    """The code of one step. Calling it runs `work` under its own name on the bot's stack, then posts its event."""

    pattern: str
    example: str
    summary: str
    posts: str | None
    work: Work
    asserts: bool = False
    """Whether the report counts it as an assertion, after whatever keyword it stands."""
    vet: Vet | None = None

    async def __call__(self, bot: ScriptedBot, *values: object) -> Any:
        with bot.stack.pushed(self.pattern):
            result = await self.work(bot, *values)
            if self.posts:
                bot.stack.post(Event(self.posts, result))
        return result


def snippet(pattern: str, example: str | None = None, *, posts: str | None = None) -> Callable[[Work], Snippet]:
    """Makes a step of a coroutine function that takes the bot, then a value for each parameter in `pattern`.

    The pattern is a Cucumber expression, and one with parameters needs an `example`. The function's docstring is
    listed with it. When the function returns, an `Event` of the kind `posts` goes down the stack with its result.
    """

    def make(work: Work) -> Snippet:
        return Snippet(pattern, example or pattern, " ".join((work.__doc__ or "").split()), posts, work)

    return make


def assertion(
    pattern: str, example: str | None = None, *, posts: str | None = None, vet: Vet | None = None
) -> Callable[[Work], Snippet]:
    """As `snippet`, for one of the kit's steps that fail unless something is so."""
    return lambda work: replace(snippet(pattern, example, posts=posts)(work), asserts=True, vet=vet)
