/** One player of a match: their rating, whether they are here, their time for a first move, and their clock. */

import type { State } from "../hall/protocol";
import { t, tc, tn } from "../language/text";
import { ReportButton } from "../moderation/ReportButton";
import { PlaceTag } from "../ui/PlaceTag";
import { PlayerLink } from "../ui/PlayerLink";
import { me } from "../xmpp/link";
import { isRunning, LOW_MS, useClock, useTimer, writeClock, writeWait } from "./clock";

interface Props {
  state: State;
  seat: number;
}

/** Beside its change, a rating is the one from before the game, as on the game's page. */
export function PlayerBar({ state, seat }: Props) {
  const { players, ratings, bots, berserk, gone, hall, outcome, seats_out: out } = state.view;
  const place = outcome ? outcome.places?.[seat] : out?.find((one) => one.seat === seat)?.place;
  const jid = players[seat];
  const [rating, change] = [ratings?.[seat], hall.rating_changes?.[seat]];
  return (
    <div class="player-bar">
      <div class="who">
        <div class="row">
          <PlayerLink jid={jid} />
          {rating && <span class="muted">{rating - (change ?? 0)}</span>}
          {typeof change === "number" && (
            <span class={change < 0 ? "rating-change down" : "rating-change"}>
              {change < 0 ? `−${-change}` : `+${change}`}
            </span>
          )}
          <PlaceTag place={place} of={players.length} />
          {bots?.includes(seat) && <span class="tag">{t("bot")}</span>}
          {berserk?.includes(seat) && <span class="tag">{t("berserk")}</span>}
          {gone?.includes(seat) && state.status !== "finished" && (
            <span class="tag bad">{tc("a player has lost their connection", "away")}</span>
          )}
          {jid && jid !== me.value && <ReportButton suspect={{ jid }} place={state.jid} small />}
        </div>
        <FirstMove state={state} seat={seat} />
        <SecondPeriod state={state} seat={seat} />
      </div>
      <Clock state={state} seat={seat} />
    </div>
  );
}

/** The time left for a player's first move. In correspondence the clock itself shows that. */
function FirstMove({ state, seat }: Props) {
  const timer = useTimer(state, "first-move", seat);
  if (!timer || isRunning(state, seat)) return null;
  return (
    <p role="timer" class={timer.left < LOW_MS ? "first-move low" : "first-move"}>
      {/* Translators: it has room for about 30 letters. */}
      {t("{time} left for the first move", { time: writeWait(timer.left) })}
    </p>
  );
}

function SecondPeriod({ state, seat }: Props) {
  const [period, moves] = [state.view.second_period, state.view.hall.moves_to_go?.[seat]];
  if (!period || !moves) return null;
  const time = writeClock(1000 * period[1]);
  if (moves === 1) return <p class="second-period">{t("{time} more after the next move", { time })}</p>;
  // Translators: {time} is then added to a chess clock, such as 30:00.
  const words = tn("{time} more in {count} move", "{time} more in {count} moves", moves, { time });
  return <p class="second-period">{words}</p>;
}

function Clock({ state, seat }: Props) {
  const { clocks, outcome, time_control: control } = state.view;
  const [reading, running] = [useClock(state, seat), isRunning(state, seat)];
  // A clock that only allows so long for each move has no bank. Between turns it shows what the next will have.
  const perMove = control[1] === 0 && control[3] ? 1000 * control[3] : null;
  if (!clocks || (perMove && outcome)) return null;
  if (reading === null) {
    return (
      <span role="timer" class="clock" aria-label={tc("the time on a clock", "Not known")}>
        –:––
      </span>
    );
  }
  const left = running ? reading : (perMove ?? reading);
  return (
    <span role="timer" class={`clock${running ? " running" : ""}${left < LOW_MS ? " low" : ""}`}>
      {writeClock(left)}
    </span>
  );
}
