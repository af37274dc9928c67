/** Which sound each state calls for, at a table of any game. What was so before the page was loaded calls for none. */

import { effect } from "@preact/signals";
import { myTurn, type State } from "../hall/protocol";
import { reachable, situation } from "../hall/situation";
import { states } from "../hall/tables";
import { here, paths } from "../route";
import { LOW_MS } from "../table/clock";
import { type Cue, play } from "./player";

/** The keys of a view that can change with nobody making a move. */
const NOT_THE_GAMES = "players clocks offer ratings bots gone seats host hall text actions moves start".split(" ");

const positionOf = ({ turn, view }: State) =>
  JSON.stringify([turn, Object.entries(view).filter(([key]) => !NOT_THE_GAMES.includes(key))]);

const plays = (state: State) => state.seat !== null && state.status === "playing";

/** Sounds the user's own tables, and the moves at the one on screen, from now on. */
export function listenToTables(): void {
  let known = states.peek();
  states.subscribe((all) => {
    for (const state of all.values()) {
      const before = known.get(state.table);
      const cue = before ? cueBetween(before, state) : cueOfFirst(state);
      if (cue) play(cue);
    }
    known = all;
  });
  effect(() => {
    const waits = reachable.value ? [...states.value.values()].flatMap(untilLow) : [];
    const alarm = waits.length ? setTimeout(play, Math.min(...waits), "low") : undefined;
    return () => clearTimeout(alarm);
  });
}

function cueBetween(before: State, state: State): Cue | undefined {
  if (state.seq === before.seq) return undefined;
  if (plays(state) && !plays(before)) return "start";
  const onScreen = here.peek().pathname === paths.table(state.table);
  if (before.status === "playing" && state.status === "finished" && (onScreen || plays(before))) return "end";
  if (myTurn(state) && !myTurn(before)) return "turn";
  return onScreen && before.status === "playing" && positionOf(before) !== positionOf(state) ? "move" : undefined;
}

/** A table's first state on this page is news only if it is later than what the user's situation says of it. */
function cueOfFirst(state: State): Cue | undefined {
  const tables = situation.peek()?.tables;
  if (!tables || !plays(state)) return undefined;
  const listed = tables.find((one) => one.table === state.table);
  if (listed?.status !== "playing") return "start";
  return state.seq > listed.seq && myTurn(state) ? "turn" : undefined;
}

/** The milliseconds until the user's time at a table is low, if it is running and is not low yet. */
function untilLow({ seat, received, unsure, view: { hall } }: State): number[] {
  return (unsure ? [] : hall.timers)
    .filter((timer) => timer.seat === seat && (timer.kind === "turn" || timer.kind === "first-move"))
    .map((timer) => received + hall.paused + timer.left - LOW_MS - performance.now())
    .filter((wait) => wait > 0 && wait < 2 ** 31); // A longer timeout would fire at once.
}
