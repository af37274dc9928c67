/** The first three places of a tournament that has been played to its end. */

import { t } from "../language/text";
import { countChips } from "../table/chips";
import { PlayerLink } from "../ui/PlayerLink";
import type { Player, View } from "./model";
import { pointsOf } from "./words";

function reward({ prize, points }: Player, { format }: View): string {
  if (prize !== undefined) return prize ? countChips(prize) : "";
  return format === "knockout" ? "" : pointsOf(points);
}

export function Podium({ view }: { view: View }) {
  if (view.status !== "finished" || view.cancelled) return null;
  return (
    <ol class="card podium" aria-label={t("Podium")}>
      {view.leaders.map((player) => (
        <li key={player.jid} data-rank={player.rank}>
          <PlayerLink jid={player.jid} />
          <span class="muted">{reward(player, view)}</span>
          <strong>
            <span class="unseen">{t("Place {place}", { place: player.rank })}</span>
            <span aria-hidden="true">{player.rank}</span>
          </strong>
        </li>
      ))}
    </ol>
  );
}
