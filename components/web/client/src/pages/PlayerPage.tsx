/** The page of a player: their ratings, and their games. */

import { useState } from "preact/hooks";
import { useArchive } from "../hall/loading";
import { nameOf } from "../hall/names";
import { may } from "../hall/rights";
import { situation } from "../hall/situation";
import { poolName } from "../hall/terms";
import { capital } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { GameDialog } from "../lobby/GameDialog";
import { ReportButton } from "../moderation/ReportButton";
import { pageNumber, paths } from "../route";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/title";
import { me } from "../xmpp/link";
import { History, type Results } from "./History";
import { RatingChart } from "./RatingChart";

interface Player extends Results {
  known: boolean;
  ratings: { pool: string; rating: number; provisional: boolean; games: number; course: number[] }[];
}

export function PlayerPage({ jid }: { jid: string }) {
  const page = pageNumber.value;
  const [challenging, setChallenging] = useState(false);
  const { data: player, fault } = useArchive<Player>(`players/${encodeURIComponent(jid)}?page=${page}`);
  useTitle(nameOf(jid));
  if (!player) return <Placeholder fault={fault} />;
  if (!player.known && jid !== me.value)
    return <Placeholder fault={t("{name} has not been to this hall.", { name: jid })} />;
  return (
    <div class="page stack">
      <div class="row spread heading">
        <div>
          <h1>{nameOf(jid)}</h1>
          <p class="muted">{jid}</p>
        </div>
        {jid !== me.value && (
          <div class="row wrap">
            {situation.value?.admin && (
              <a class="button" href={paths.fairPlay(jid)}>
                {t("Fair play")}
              </a>
            )}
            <ReportButton suspect={{ jid }} />
            {may("play") && (
              <button type="button" class="primary" onClick={() => setChallenging(true)}>
                {tc("verb", "Challenge")}
              </button>
            )}
          </div>
        )}
      </div>
      {player.ratings.map(({ pool, rating, provisional, games, course }) => (
        <section key={pool} class="card">
          <div class="row spread">
            <div>
              <h2>{capital(poolName(pool))}</h2>
              <p class="muted">
                {tn("{count} rated game", "{count} rated games", games)}
                {provisional && ` · ${t("provisional")}`}
              </p>
            </div>
            <strong class="figure">{rating}</strong>
          </div>
          {course.length > 1 && <RatingChart pool={pool} ratings={course} />}
        </section>
      ))}
      <History jid={jid} page={page} open={player} />
      {challenging && <GameDialog wish={{ verb: "challenge", opponent: jid }} onClose={() => setChallenging(false)} />}
    </div>
  );
}
