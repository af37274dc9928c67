/** One player of a finished game: their rating and its change, and their clock at the move on show. */

import type { ComponentChildren } from "preact";
import { formatSigned } from "../language/formats";
import { writeClock } from "../table/clock";
import { PlaceTag } from "../ui/PlaceTag";
import { PlayerLink } from "../ui/PlayerLink";
import type { Replay } from "./replay";

interface Props {
  replay: Replay<unknown>;
  seat: number;
  at: number;
  children?: ComponentChildren;
}

export function ReplayBar({ replay, seat, at, children }: Props) {
  const [rating, left] = [replay.ratings[seat], replay.frames[at]?.clocks?.[seat]];
  return (
    <div class="player-bar">
      <PlayerLink jid={replay.players[seat]} />
      {rating && (
        <>
          <span class="muted">{rating.before}</span>
          <span class={`tag ${["bad", "", "good"][Math.sign(rating.change) + 1]}`}>{formatSigned(rating.change)}</span>
        </>
      )}
      <PlaceTag place={replay.outcome.places?.[seat]} of={replay.players.length} />
      {children}
      {left !== undefined && <span class="clock">{writeClock(left)}</span>}
    </div>
  );
}
