"""Runs a freezeout's tables between hands: places those who are out, has the rest reseated, raises the level, deals.

A step goes by the state of the freezeout and its tables alone, and all that it writes is in one commit. So after a
crash, or a fault at one table, the next step does whatever is left.
"""

from dataclasses import dataclass

from arbiter.live.changes import TableChanges
from arbiter.live.updates import Updates
from arbiter.outbound.player_routes import Router
from arbiter.store.hall_time import HallTime
from arbiter.table.chip_table import SIT_OUT_SECONDS, overstays
from arbiter.table.freezeout import FreezeoutTable
from arbiter.table.news import NewsKind
from arbiter.table.state import Place
from arbiter.tournaments.freezeout import announcements
from arbiter.tournaments.freezeout.levels import late_seconds
from arbiter.tournaments.freezeout.prizes import by_stack, placings
from arbiter.tournaments.freezeout.reseating import Reseating, Tables
from arbiter.tournaments.freezeout.state import Freezeout, Orders

DEALT_AT_ONCE = 10  # Nothing else moves meanwhile.
MOST_BREAKDOWNS = 3


@dataclass(eq=False)
class Floor:
    time: HallTime
    router: Router
    changes: TableChanges
    updates: Updates
    reseating: Reseating

    def step(self, freezeout: Freezeout, orders: Orders, tables: Tables) -> float | None:
        """Does all that is due, and returns the hall time at which more is. Raises a `Refusal` if a table fails."""
        for table in [table for table in tables.values() if table.status == "finished"]:
            self.reseating.release_table(freezeout, tables.pop(table.id))
        if orders.finished:
            self._call_off(freezeout, tables)
            return None
        self._admit(freezeout)
        self._keep_time(freezeout, orders)
        self._stand_up(freezeout, orders, tables)
        is_held = freezeout.is_hand_for_hand and _any_in_a_hand(tables)
        if not is_held:
            self._place_those_out(freezeout, orders, tables)
        cause = self._cause_to_end(freezeout, tables)
        if (cause or freezeout.state.left == 1) and not _any_in_a_hand(tables):
            self._place(freezeout, _all_stacks(freezeout, tables))
        self._show_out(freezeout, tables, cause)
        freezeout.stacks = sorted(_all_stacks(freezeout, tables).values())
        if cause or is_held or not freezeout.state.left:
            return None
        self.reseating.seat_all(freezeout, tables)
        if freezeout.state.unseated:
            return self.time.now()
        if not freezeout.awaits_final_table:
            self.reseating.balance(freezeout, tables)
        elif not _any_in_a_hand(tables) and _last_deal(tables) <= self.time.now():  # All have seen their showdown.
            self.reseating.draw_final_table(freezeout, tables)
        self._announce(freezeout, tables)
        if freezeout.awaits_final_table:
            return None if _any_in_a_hand(tables) else _last_deal(tables)
        return None if orders.paused else min(self._deal(freezeout, tables))

    def _call_off(self, freezeout: Freezeout, tables: Tables) -> None:
        for table in tables.values():
            with self.changes.changing(table):
                table.cancel(self.time.now())
            freezeout.state.tables.remove(table.id)

    def _admit(self, freezeout: Freezeout) -> None:
        """Gives each new entrant a stack. One who comes after entry has closed gets their fee back from the lobby."""
        state = freezeout.state
        if not state.takes_entries:
            return
        for number in [number for number in freezeout.entries if number > state.last_entrant]:
            state.unseated[number] = freezeout.terms.format.stack or 0
            state.entrants, state.last_entrant = state.entrants + 1, number
        state.takes_entries = state.clock.played(freezeout.now()) < late_seconds(freezeout.plan, freezeout.terms)

    def _keep_time(self, freezeout: Freezeout, orders: Orders) -> None:
        clock = freezeout.state.clock
        (clock.stop if orders.paused else clock.run)(freezeout.now())

    def _stand_up(self, freezeout: Freezeout, orders: Orders, tables: Tables) -> None:
        """Has those who have withdrawn or been removed leave, as if they had typed `stand`."""
        for table in tables.values() if orders.leaving else ():
            for seat, player in enumerate(table.seats):
                if player and not player.leaving and freezeout.numbers[player.jid] in orders.leaving:
                    with self.changes.changing(table):
                        table.stand(seat, self.time.now())

    def _place_those_out(self, freezeout: Freezeout, orders: Orders, tables: Tables) -> None:
        """Gives places to those who are out: first who have lost their chips, hand by hand, and then who leave.

        Hand for hand, the latest hands of all the tables count as one.
        """
        state, numbers = freezeout.state, freezeout.numbers
        idle = sorted((table for table in tables.values() if not table.live), key=lambda table: table.state.since)
        for together in [idle] if freezeout.is_hand_for_hand else [[table] for table in idle]:
            lost = {numbers[jid]: stack for table in together for jid, stack in table.last_stacks_of_losers.items()}
            self._place(freezeout, lost)
        leavers = {numbers[one.jid]: one.stack for table in idle for one in table.players if one.leaving}
        unseated = {number: stack for number, stack in state.unseated.items() if not stack or number in orders.leaving}
        self._place(freezeout, leavers | unseated)

    def _place(self, freezeout: Freezeout, stacks: dict[int, int]) -> None:
        """Gives the lowest places that are left to those of these entrants who have none yet."""
        state = freezeout.state
        if stacks and (fresh := stacks.keys() - state.placed):
            state.out += by_stack({number: stacks[number] for number in fresh})
            state.forfeited += sum(state.unseated.pop(number, 0) for number in fresh)
            state.takes_entries &= state.left > len(freezeout.prizes)  # A newcomer could undo a prize that is sure.

    def _cause_to_end(self, freezeout: Freezeout, tables: Tables) -> NewsKind | None:
        """Why the stacks are to decide the remaining places, if they are."""
        state, now = freezeout.state, self.time.now()
        if state.breakdowns >= MOST_BREAKDOWNS:
            return "broke-down-too-often"
        if state.unseated or state.left < 2:
            return None
        out = state.placed
        seated = (one for table in tables.values() for one in table.players)
        people = [one for one in seated if not one.house and freezeout.numbers[one.jid] not in out]
        if not people:
            return "only-house-left"
        has_waited = state.clock.since_resumed(freezeout.now()) >= SIT_OUT_SECONDS  # People sit out during a pause.
        return "all-overstayed" if has_waited and all(overstays(one, now) for one in people) else None

    def _show_out(self, freezeout: Freezeout, tables: Tables, cause: NewsKind | None) -> None:
        """Tells each player who has been given a place, and frees their seat."""
        state, numbers, out = freezeout.state, freezeout.numbers, freezeout.state.placed
        going = {id: [one for one in table.players if numbers[one.jid] in out] for id, table in tables.items()}
        if state.left and not any(going.values()):
            return
        placed = {one.entrant: one for one in placings(state.out, state.entrants, freezeout.plan.fee)}
        for id, players in going.items():
            if state.left and not players:
                continue
            table, places = tables[id], [Place(one.jid, *placed[numbers[one.jid]][1:]) for one in players]
            with self.changes.changing(table):
                table.show_out(places, None if state.left else cause, self.time.now(), final=not state.takes_entries)
            state.forfeited += sum(player.stack for player in players)
            state.last_tables |= {numbers[player.jid]: id for player in players}
            if table.status == "finished":
                self.reseating.release_table(freezeout, tables.pop(id))

    def _announce(self, freezeout: Freezeout, tables: Tables) -> None:
        state, notices = freezeout.state, []
        if (level := int(state.clock.played(freezeout.now()) // freezeout.level_seconds) + 1) > state.level:
            state.level = level
            notices.append(announcements.new_level(freezeout))
        if notices := [*notices, *announcements.milestones(freezeout)]:
            for table in tables.values():
                for player in table.players:
                    for notice in notices if not player.house and player.gone_since is None else ():
                        self.router.tell(player.contact, notice, table.id)
            self.updates.resend(tables.values())

    def _deal(self, freezeout: Freezeout, tables: Tables) -> list[float]:
        """Deals where the pause after a hand has passed. Returns the times of the other deals and of the next level."""
        now, together = self.time.now(), freezeout.is_hand_for_hand
        ready = sorted((table for table in tables.values() if table.can_deal), key=_next_deal)
        if together and _any_in_a_hand(tables):
            ready = []
        times = [_next_deal(ready[-1] if together else table) for table in ready]
        due = ready[: sum(time <= now for time in times)][: None if together else DEALT_AT_ONCE]
        for table in due:
            with self.changes.changing(table):
                table.deal(freezeout.state.level, self.time.now())
        return [*times[len(due) :], now + max(freezeout.until_next_level, 0.001)]


def _all_stacks(freezeout: Freezeout, tables: Tables) -> dict[int, int]:
    seated = {freezeout.numbers[one.jid]: one.stack for table in tables.values() for one in table.players}
    return seated | freezeout.state.unseated


def _any_in_a_hand(tables: Tables) -> bool:
    return any(table.live for table in tables.values())


def _next_deal(table: FreezeoutTable) -> float:
    return table.state.since + (table.terms.format.pause or 0)


def _last_deal(tables: Tables) -> float:
    """When the pause after the latest hand has passed at every table."""
    return max(map(_next_deal, tables.values()))
