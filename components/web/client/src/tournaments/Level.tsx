/** A freezeout's level and field, as one of its tables last told them. */

import { hallNow } from "../hall/situation";
import { formatNumber } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { local } from "../language/twins";
import type { Floor, FloorState } from "./model";
import { Countdown } from "./Stage";

export function Level({ floor, state }: { floor: Floor; state: FloorState }) {
  const { place } = state.view.hall;
  const risesAt = hallNow() + (state.received + floor.next_in - performance.now()) / 1000;
  return (
    <>
      <dl class="figures">
        <div>
          <dt>{tc("level of blinds", "Level {number}", { number: floor.level })}</dt>
          <dd>{local(floor, "stakes")}</dd>
        </div>
        <div>
          <dt>
            {floor.paused || state.unsure
              ? tc("level of blinds", "Next")
              : tc("level of blinds", "Next in {time}", { time: <Countdown until={risesAt} /> })}
          </dt>
          <dd>{local(floor, "next_stakes")}</dd>
        </div>
        <div>
          <dt>{tn("{count} prize", "{count} prizes", floor.paid)}</dt>
          <dd>
            {/* Translators: the players who are still in. */}
            {tn("{count} of {entrants} left", "{count} of {entrants} left", floor.left, {
              entrants: formatNumber(floor.entrants),
            })}
          </dd>
        </div>
        {place && (
          <div>
            <dt>{tc("in a ranking", "Your place")}</dt>
            <dd>{place}</dd>
          </div>
        )}
      </dl>
      {floor.paused && <p>{t("The organiser has paused the tournament.")}</p>}
      {/* Translators: the next to go out is the last without a prize, so tables deal in step. */}
      {floor.hand_for_hand && <p>{t("On the bubble: all tables play hand for hand.")}</p>}
    </>
  );
}
