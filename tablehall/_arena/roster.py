"""The players of a plan's entrants. Only those of the match in play have processes."""

from dataclasses import replace
from random import Random
from time import perf_counter

from tablehall._arena.launch import Launch
from tablehall._arena.plan import Plan
from tablehall._arena.player import Fault, LocalPlayer, Player, Stopped, Unfit, as_action
from tablehall._arena.process import Printer, Process
from tablehall._arena.schedule import Match
from tablehall._game import Json
from tablehall._refusal import Refusal

LOADING_SECONDS = 20.0
_WHY_CHARACTERS = 500


class _OwnPlayer(LocalPlayer):
    """One of Tablehall's own agents. It is trusted not to hang, so its time is checked only after it has answered."""

    def __init__(self, plan: Plan, name: str) -> None:
        super().__init__(plan.name, name)
        self._limit, self._has_acted = plan.time_limit, False

    def act(self, view: Json) -> str:
        began, action = perf_counter(), super().act(view)
        is_loaded, self._has_acted = self._has_acted, True  # Some load their tables at their first action.
        if self._limit and is_loaded and perf_counter() - began > self._limit:
            raise Fault(f"took more than {self._limit:g} s to act.")
        return action


class _RemotePlayer(Player):
    """An entrant in a process of its own."""

    def __init__(self, plan: Plan, launch: Launch, label: str) -> None:
        self._plan, self._launch, self._printer = plan, launch, Printer(label)
        self._process: Process | None = None

    def start(self, seed: str, shared_seed: str) -> None:
        plan, request = self._plan, Json(type="start", game=self._plan.name)
        if self._launch.is_python:
            request["seeds"] = seed, shared_seed
        else:
            request["seed"] = Random(seed).getrandbits(31)
            self.close()
        self._process = self._process or Process(self._launch, self._printer, plan.memory_limit)
        answer = self._ask(request, plan.time_limit and plan.time_limit + LOADING_SECONDS, "start")
        if answer.get("variants") is False and plan.is_variant:
            raise Unfit(f"It plays no variants. Choose another agent for {plan.format.title}.")
        self.observes = bool(answer.get("observe"))

    def observe(self, view: Json) -> None:
        self._ask({"type": "observe", "view": view}, self._plan.time_limit, "observe")

    def act(self, view: Json) -> str:
        answer = self._ask({"type": "act", "view": view}, self._plan.time_limit, "act")
        if "action" not in answer:
            raise Fault(f'answered {answer!r:.60}, which has no "action".')
        return as_action(answer["action"])

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _ask(self, request: Json, seconds: float | None, task: str) -> Json:
        assert self._process
        try:
            answer = self._process.ask(request, seconds, task)
        except Stopped:
            self.close()
            raise
        for key, fault in (("unfit", Unfit), ("fault", Fault)):
            if key in answer:
                raise fault(str(answer[key])[:_WHY_CHARACTERS])
        return answer


class Roster:
    def __init__(self, plan: Plan) -> None:
        self._players = [
            _RemotePlayer(plan, launch, label) if launch else _OwnPlayer(plan, name)
            for name, label, launch in zip(plan.agents, plan.labels, plan.launches, strict=True)
        ]

    def players_for(self, match: Match) -> dict[int, Player]:
        """Returns a match's players by entrant, and ends the processes of all others."""
        for entrant, player in enumerate(self._players):
            if entrant not in match:
                player.close()
        return {entrant: self._players[entrant] for entrant in match}

    def close(self) -> None:
        self.players_for(())


def admit(plan: Plan) -> Plan:
    """Starts each author's entrant once, and returns the plan with those that failed noted as `absent`.

    Raises `Refusal` if so many do not load that no game is left to play.
    """
    roster, faults = Roster(plan), dict[int, Fault]()
    try:
        for entrant in (entrant for entrant, launch in enumerate(plan.launches) if launch):
            try:
                roster.players_for((entrant,))[entrant].start("trial", "trial")
            except Fault as fault:
                faults[entrant] = fault
    finally:
        roster.close()
    unfit = [f"{plan.labels[entrant]}: {fault.reason}" for entrant, fault in faults.items() if isinstance(fault, Unfit)]
    if len(plan.agents) - len(unfit) < min(2, plan.format.seats):
        raise Refusal("malformed", "\n".join(unfit))
    return replace(plan, absent={entrant: str(fault) for entrant, fault in faults.items()})
