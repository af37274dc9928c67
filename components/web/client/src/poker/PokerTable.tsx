/** A live poker table. */

import { useState } from "preact/hooks";
import { act } from "../hall/commands";
import { capital, nameOf } from "../hall/names";
import { myTurn, type State } from "../hall/protocol";
import { LOW_MS, useClock } from "../table/clock";
import { Ring } from "../table/Ring";
import { Betting } from "./Betting";
import { sayCard } from "./Card";
import { Drawing } from "./Drawing";
import { Felt } from "./Felt";
import { HandLog } from "./HandLog";
import { Verified } from "./Verified";
import { chips, type PokerView } from "./view";

const BUY_IN_BLINDS = 100;

function TurnTimer({ state }: { state: State }) {
  const left = useClock(state, state.turn[0] ?? 0) ?? 0;
  const [whole] = useState(left);
  return (
    <span
      role="timer"
      aria-label={`${Math.ceil(left / 1000)} seconds left`}
      class={left < LOW_MS ? "fuse low" : "fuse"}
    >
      <span style={{ width: `${Math.min(100, (100 * left) / whole)}%` }} />
    </span>
  );
}

function standing(state: State<PokerView>): string {
  const { view, status, turn, seat } = state;
  if (myTurn(state)) {
    const board = view.board.length ? ` The board is ${view.board.map(sayCard).join(", ")}.` : "";
    return `Your turn. You hold ${view.hole.map(sayCard).join(", ")}.${board} The pot is ${view.pot}.`;
  }
  if (status === "finished") return "The table has closed.";
  if (seat !== null && view.seats?.[seat]?.out) return "You are sitting out.";
  if (status === "waiting") {
    const free = view.prizes && view.seats?.filter((taken) => !taken).length;
    return free ? `Waiting for ${free} more ${free === 1 ? "player" : "players"}…` : "Waiting for more players…";
  }
  if (view.seat !== null && !view.order.includes(view.seat)) return "You are dealt in when the blinds allow it.";
  return turn.length ? `${nameOf(view.players[turn[0] ?? 0])} is thinking…` : "The next hand is coming…";
}

export function PokerTable({ state }: { state: State<PokerView> }) {
  const { view, seat } = state;
  const turnKey = `${view.hand} ${view.history.length}`;
  const onAct = (words: string) => act(state, words);
  const mayShow =
    view.hole.length > 0 &&
    !view.showing &&
    !view.shown.some((hand) => hand.seat === seat) &&
    state.status === "playing";
  return (
    <>
      <section class="stage" aria-label="The game">
        <Felt view={view} turn={state.turn} near={seat ?? 0} timer={<TurnTimer key={turnKey} state={state} />} />
        <div class="actions card">
          <p class="unseen" role="status">
            {!state.turn.length || myTurn(state) ? standing(state) : ""}
          </p>
          {!myTurn(state) ? (
            <div class="row waiting">
              <p class="muted">{standing(state)}</p>
              {mayShow && view.awards.length > 0 && (
                <button type="button" onClick={() => onAct("show")}>
                  Show my cards
                </button>
              )}
            </div>
          ) : view.legal.includes("discard") ? (
            <Drawing key={turnKey} hole={view.hole} onAct={onAct} />
          ) : (
            <Betting key={turnKey} view={view} onAct={onAct} />
          )}
        </div>
      </section>
      <section class="side card">
        <h1>{capital(view.title)}</h1>
        {view.level && (
          <p class="muted">
            Level {view.level.number} · blinds {view.blinds.map(chips).join("/")} · prizes{" "}
            {view.prizes?.map(chips).join(", ")}
          </p>
        )}
        <Verified view={view} ordered />
        <HandLog view={view} />
        <Ring state={state} short={(view.seats?.[seat ?? 0]?.stack ?? 0) < BUY_IN_BLINDS * view.blinds[1]} />
      </section>
    </>
  );
}
