/** A player's finished games. The user's own come from the arbiter, since they include those at private tables. */

import { inquire } from "../hall/commands";
import { useLoaded } from "../hall/loading";
import { nameOf } from "../hall/names";
import { capital, formatDay, formatSigned } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { local } from "../language/twins";
import { go, paths } from "../route";
import { Pager } from "../ui/Pager";
import { PlaceTag } from "../ui/PlaceTag";
import { me } from "../xmpp/link";

interface Result {
  table: string;
  /** The game's number at its table. 0 means a whole stay at a cash table or tournament, and `score` is then chips. */
  number: number;
  ended_at: number;
  title: string;
  opponent: string | null;
  score: number | null;
  change: number | null;
  /** In a game for three or more, the player's place, and how many played. */
  place?: number;
  places?: number;
}

export interface Results {
  games: Result[];
  more: boolean;
}

function Score({ result: { number, score, change, place, places } }: { result: Result }) {
  if (score === null) return <span class="tag">{t("Aborted")}</span>;
  if (places) return <PlaceTag place={place} of={places} />;
  const lead = Math.sign(number ? score - 0.5 : score);
  const words = number
    ? [tc("result", "Lost"), tc("result", "Drew"), tc("result", "Won")][lead + 1]
    : tn("{amount} chips", "{amount} chips", score, { amount: formatSigned(score) });
  return (
    <span class={`tag ${["bad", "", "good"][lead + 1]}`}>
      {words}
      {change !== null && ` ${formatSigned(change)}`}
    </span>
  );
}

export function History({ jid, page, open }: { jid: string; page: number; open: Results }) {
  const [mine, words] = [jid === me.value, `history ${jid} ${page}`];
  const own = useLoaded(mine ? words : null, () => inquire<Results>(words));
  const results = mine ? own.data : open;
  const none = mine ? t("You have no finished games yet.") : t("No finished public games yet.");
  return (
    <section class="card">
      <h2>{t("Games")}</h2>
      {!results && (
        <p class="muted" role="status">
          {own.fault || t("Loading…")}
        </p>
      )}
      {results?.games.length === 0 && <p class="muted">{page > 1 ? t("The list ends before this page.") : none}</p>}
      <ul class="listing">
        {results?.games.map((result) => (
          <li key={`${result.table} ${result.number}`}>
            <div>
              <a href={paths.game(result.table, result.number)}>{capital(local(result, "title"))}</a>
              <span>
                {result.opponent && `${t("against {name}", { name: nameOf(result.opponent) })} · `}
                {formatDay(result.ended_at)}
              </span>
            </div>
            <Score result={result} />
          </li>
        ))}
      </ul>
      <Pager page={page} more={results?.more} onTurn={(next) => go(`${paths.player(jid)}?page=${next}`)} />
    </section>
  );
}
