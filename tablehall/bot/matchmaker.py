"""Gets a bot its games: answers challenges and rematches by a policy, seeks, challenges, joins tournaments, and stops.

It works in rounds, one request at a time, and each round asks the hall what is open. So a lost notice, a restart or two
challenges at once can neither leave a challenger unanswered nor take the bot past its limit on games.
"""

import asyncio
import contextlib
import logging

from tablehall._client import Client, own_tables
from tablehall._failure import UsageError
from tablehall._game import Json
from tablehall._refusal import PASSING, Refusal
from tablehall.bot.challenger import Challenger
from tablehall.bot.match_policy import MatchPolicy, Objection
from tablehall.bot.seat import QUIET_SECONDS
from tablehall.wire.clocks import is_by_days
from tablehall.wire.declining import write_reason
from tablehall.wire.protocol import State
from tablehall.wire.session import pauses

log = logging.getLogger(__name__)

MOST_PAGES_OF_WHO = 20


class Matchmaker:
    def __init__(self, client: Client, policy: MatchPolicy) -> None:
        self.policy = policy
        self.stopping = False
        self._client = client
        self._woken = asyncio.Event()
        self._rematches: dict[str, State] = {}
        self._declared: str | None = None
        self._unjoined = list(policy.tournaments)
        self._joined: list[str] = []
        self._challenger = Challenger(policy)

    def wake(self) -> None:
        """Starts the next round now, or as soon as the current one ends."""
        self._woken.set()

    def wind_down(self) -> None:
        """Takes no more games and leaves cash tables. `run` returns when the other live games have ended."""
        self.stopping = True
        self.wake()

    def sat_down(self, state: State) -> None:
        players = " v ".join(filter(None, state.view.get("players", ())))
        log.info("Playing %s at %s: %s.", state.view.get("title"), state.table, players)
        self._challenger.met(state.view.get("players", ()))
        self.wake()

    def got_up(self, state: State) -> None:
        outcome, result = state.view.get("outcome"), ""
        if outcome and state.seat is not None and "seats" not in state.view:
            scores = outcome["scores"]
            result = f": scored {scores[state.seat]:g}, by {outcome['reason']}" if scores else ": aborted"
        log.info("Finished at %s%s.", state.table, result)
        self.wake()

    def notice_rematch(self, state: State) -> None:
        """Keeps the opponent's offer of a rematch for the next round, if the state holds one."""
        offer = state.view.get("offer")
        if offer and offer["kind"] == "rematch" and state.seat not in (None, offer["seat"]):
            self._rematches[state.table] = state
            self.wake()

    async def run(self) -> None:
        """Does a round whenever it is woken or has been idle for a while. Returns once the bot has wound down."""
        retries, warned = pauses(), False
        while True:
            self._woken.clear()
            try:
                await self._round()
                if self.stopping and await self._leave():
                    return
                retries, warned, patience = pauses(), False, QUIET_SECONDS
            except Refusal as refusal:
                if not warned:
                    log.warning("Waiting for the hall: %s", refusal)
                warned, patience = True, next(retries)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(patience):
                    await self._woken.wait()

    async def _round(self) -> None:
        me = self._client.jid
        if self._declared != me:  # A guest who reconnects is a new account.
            if refusal := await self._try(words := " ".join(("declare bot", *self.policy.variants))):
                if self.policy.variants and refusal.condition in ("malformed", "not-found"):
                    raise UsageError(f'the hall refuses "{words}", so leave out --variant. {refusal}')
                raise refusal
            self._declared = me
            log.info("%s is ready for %s.", me, " and ".join((*self.policy.games, *self.policy.variants)))
        while self._unjoined and not self.stopping:
            await self._join(self._unjoined[0])
            del self._unjoined[0]
        while self._joined and self.stopping:
            await self._withdraw(self._joined[0])
            del self._joined[0]
        notice = await self._client.command("seeks")
        listed = notice.data["seeks"] if notice else []
        seeks = [one["id"] for one in listed if one["from"] == me and one["to"] is None]
        sent = [one["id"] for one in listed if one["from"] == me and one["to"] and self.policy.challenges]
        for challenge in [one for one in listed if one["to"] == me]:
            await self._answer(challenge, challenge["id"], None, seeks, sent)
        for table, state in list(self._rematches.items()):
            await self._answer(_as_challenge(state), table, state.jid, seeks, sent)
            del self._rematches[table]
        if self.stopping:
            await self._cancel([*seeks, *sent])
            return
        if self._challenger.is_due:
            await self._cancel(sent)
            await self._challenge(seeks, sent)
        elif sent and len(await self._tables()) >= self.policy.max_games:
            await self._cancel(sent)
        if self.policy.seek and not seeks:
            await self._seek(self.policy.seek, reserved=len(sent))

    async def _answer(self, challenge: Json, which: str, to: str | None, seeks: list[str], sent: list[str]) -> None:
        """Accepts or declines the challenge or rematch with the id `which`.

        To accept, it cancels the `seeks`, and the challenge that it has `sent` if there is no room for both.
        """
        stopping = Objection(write_reason("leaving"), "it is stopping")
        objection = stopping if self.stopping else self.policy.objection(challenge)
        if not objection:
            await self._cancel(seeks)  # First, or a seek could be paired between the count and the answer.
            if sent and len(await self._tables()) + len(sent) >= self.policy.max_games:
                await self._cancel(sent)
            if len(await self._tables()) >= self.policy.max_games:
                objection = Objection(write_reason("busy"), "it has its most games")
            elif refusal := await self._try(f"accept {which}", to):
                objection = Objection(write_reason("unable"), f"the hall says: {refusal.text.rstrip('.')}")
        if objection:
            log.info("Declining %s with %s, as %s.", challenge["title"], challenge["from"], objection.text)
            refusal = await self._try(f"decline {which} {objection.reason}", to)
            if refusal and await self._try(f"decline {which}", to):  # An older hall takes no reason.
                return
        self.wake()  # More challenges may wait on the listing's next page.

    async def _challenge(self, seeks: list[str], sent: list[str]) -> None:
        """Challenges someone who is online, if there is room for the game, and adds the challenge's id to `sent`."""
        if len(tables := await self._tables()) >= self.policy.max_games:
            return
        opponents = [jid for table in tables for jid in table["players"]]
        if (chosen := self._challenger.choose(await self._online(), [self._client.jid, *opponents])) is None:
            return
        if len(tables) + len(seeks) >= self.policy.max_games:
            await self._cancel(seeks)
            if len(await self._tables()) >= self.policy.max_games:
                return
        log.info("Challenging %s to %s.", *chosen)
        words = " ".join(("challenge", *chosen))
        try:
            notice = await self._client.command(words)
        except Refusal as refusal:
            if refusal.condition == "malformed" and not tables:
                raise UsageError(f'the hall refuses "{words}". {refusal}') from None
            log.warning("Cannot challenge now: %s", refusal)
        else:
            if notice and "id" in notice.data:
                sent.append(notice.data["id"])
            elif opened := await self._table_for_many(but=[table["jid"] for table in tables]):
                await self._try("stand", opened)
                raise UsageError(f'"{words}" is for three or more, and --challenge only for two. Use --seek.')

    async def _table_for_many(self, but: list[str]) -> str | None:
        """The address of a table at which the bot waits for a game of three or more, other than these."""
        for table in await self._tables():
            is_new = table["status"] == "waiting" and table["jid"] not in but
            if is_new and "seats" not in (await self._client.state(table["jid"])).view:
                return str(table["jid"])
        return None

    async def _online(self) -> list[Json]:
        people: list[Json] = []
        for page in range(1, MOST_PAGES_OF_WHO + 1):
            notice = await self._client.command(f"who {page}")
            people += notice.data["people"] if notice else ()
            if not (notice and notice.data["more"]):
                break
        return people

    async def _seek(self, words: str, reserved: int) -> None:
        tables = await self._tables()
        # At a cash table or tournament a seek is a seat, so a table that waits for players is the open seek.
        if len(tables) + reserved >= self.policy.max_games or any(table["status"] == "waiting" for table in tables):
            return
        if refusal := await self._try(f"seek {words}"):
            if refusal.condition in ("malformed", "not-found") or not tables:
                raise UsageError(f'the hall refuses "seek {words}". {refusal}')
            log.warning("Cannot seek now: %s", refusal)

    async def _join(self, id: str) -> None:
        """Enters a tournament, unless an earlier run has. Raises a `UsageError` if the bot cannot play in it."""
        if isinstance(about := await self._about(id), Refusal):
            raise UsageError(f'the hall refuses "standings {id}". {about}')
        if about["game"] not in self.policy.games:
            raise UsageError(f"the tournament {id} is of {about['game']}, which the bot does not play.")
        is_entered = about["me"] is not None and "join" not in about["can"]
        if not is_entered and (refusal := await self._try(f"join {about['id']}")):
            raise UsageError(f'the hall refuses "join {id}". {refusal}')
        log.info("Entered in %s: %s.", about["id"], about["title"])
        self._joined.append(about["id"])

    async def _withdraw(self, id: str) -> None:
        """Leaves a tournament that would go on giving the bot live games. A freezeout that has begun is played out."""
        if isinstance(about := await self._about(id), Refusal):
            return
        has_chips_in_play, is_league = about["fee"] and about["status"] == "playing", about["plan"]["pace"] == "at-once"
        if not (has_chips_in_play or is_league):
            await self._try(f"withdraw {id}")

    async def _about(self, id: str) -> Json | Refusal:
        try:
            notice = await self._client.command(f"standings {id}")
        except Refusal as refusal:
            if refusal.condition in PASSING:
                raise
            return refusal
        return notice.data if notice and "game" in notice.data else Refusal("not-found", "That is no tournament.")

    async def _cancel(self, seeks: list[str]) -> None:
        while seeks:
            await self._try(f"cancel {seeks.pop()}")

    async def _leave(self) -> bool:
        """Leaves cash tables and waiting tables, and returns whether no live game is left.

        Games with days a move do not count: the next run resumes them. An untimed game does, since the opponent could
        claim it from a bot that has gone.
        """
        live = [table for table in await self._tables() if not is_by_days(table)]
        for table in live:
            state = await self._client.state(table["jid"])
            if "tournament" in state.view:
                continue
            if state.status == "waiting" or ("seats" in state.view and "prizes" not in state.view):
                await self._try("stand", state.jid)
        return not live

    async def _tables(self) -> list[Json]:
        tables = await own_tables(self._client.command)
        return [table for table in tables if table["status"] != "finished" and table["game"] in self.policy.games]

    async def _try(self, words: str, to: str | None = None) -> Refusal | None:
        """Sends a command, and returns its refusal, if any. A temporary refusal is raised, which ends the round."""
        try:
            await self._client.command(words, to)
        except Refusal as refusal:
            if refusal.condition in PASSING:
                raise
            return refusal
        return None


def _as_challenge(state: State) -> Json:
    """The offer of a rematch in a state, with the keys by which a listed challenge is judged."""
    view = state.view
    return {
        "from": view["players"][view["offer"]["seat"]],
        "game": state.game,
        "title": view["title"],
        "time_control": view.get("time_control"),
        "rated": "ratings" in view,
    }
