/** One player of a match, and their clock. */

import type { State } from "../hall/protocol";
import { PlayerLink } from "../ui/PlayerLink";
import { LOW_MS, useClock, writeClock } from "./clock";

export function PlayerBar({ state, seat }: { state: State; seat: number }) {
  const { players, ratings, bots, gone, clocks, outcome } = state.view;
  const toAct = state.view.hall.running.includes(seat);
  const left = useClock(state, seat);
  // A clock that only allows so long for each move has no bank, and so reads zero between turns.
  const bankless = clocks?.[seat] === 0 && (!outcome || clocks.every((ms) => ms === 0));
  return (
    <div class="player-bar">
      <PlayerLink jid={players[seat]} />
      {ratings?.[seat] && <span class="muted">{ratings[seat]}</span>}
      {bots?.includes(seat) && <span class="tag">bot</span>}
      {gone?.includes(seat) && <span class="tag bad">away</span>}
      {left !== null && !bankless && (
        <span role="timer" class={`clock${toAct ? " running" : ""}${left < LOW_MS ? " low" : ""}`}>
          {writeClock(left)}
        </span>
      )}
    </div>
  );
}
