/** A freezeout's level and field, as one of its tables last told them. */

import { hallNow } from "../hall/situation";
import type { Floor, FloorState } from "./model";
import { Countdown } from "./Stage";

export function Level({ floor, state }: { floor: Floor; state: FloorState }) {
  const { place } = state.view.hall;
  const risesAt = hallNow() + (state.received + floor.next_in - performance.now()) / 1000;
  return (
    <>
      <dl class="figures">
        <div>
          <dt>Level {floor.level}</dt>
          <dd>{floor.stakes}</dd>
        </div>
        <div>
          <dt>
            {floor.paused || state.unsure ? "Next" : "Next in "}
            {!(floor.paused || state.unsure) && <Countdown until={risesAt} />}
          </dt>
          <dd>{floor.next_stakes}</dd>
        </div>
        <div>
          <dt>{floor.paid === 1 ? "1 prize" : `${floor.paid} prizes`}</dt>
          <dd>
            {floor.left} of {floor.entrants} left
          </dd>
        </div>
        {place && (
          <div>
            <dt>Your place</dt>
            <dd>{place}</dd>
          </div>
        )}
      </dl>
      {floor.paused && <p>The organiser has paused the tournament.</p>}
      {floor.hand_for_hand && <p>On the bubble: all tables play hand for hand.</p>}
    </>
  );
}
