/** The page of a player: their ratings, and their public games. */

import { useState } from "preact/hooks";
import { capital, nameOf } from "../hall/names";
import { GameDialog } from "../lobby/GameDialog";
import { paths } from "../route";
import { Absent } from "../ui/Absent";
import { Pager } from "../ui/Pager";
import { useTitle } from "../ui/title";
import { me } from "../xmpp/link";
import { useArchive, writeDay } from "./archive";
import { RatingChart } from "./RatingChart";

interface Result {
  table: string;
  /** The game's number at its table. 0 means a whole stay at a cash table or tournament, and `score` is then chips. */
  number: number;
  ended_at: number;
  title: string;
  opponent: string | null;
  score: number | null;
  change: number | null;
}

interface Player {
  ratings: { pool: string; rating: number; provisional: boolean; games: number; course: number[] }[];
  games: Result[];
  more: boolean;
}

const signed = (amount: number) => amount.toLocaleString("en", { signDisplay: "exceptZero" });

function Score({ result: { number, score, change } }: { result: Result }) {
  if (score === null) return <span class="tag">Aborted</span>;
  const lead = Math.sign(number ? score - 0.5 : score);
  const words = number ? ["Lost", "Drew", "Won"][lead + 1] : `${signed(score)} chips`;
  return (
    <span class={`tag ${["bad", "", "good"][lead + 1]}`}>
      {words}
      {change !== null && ` ${signed(change)}`}
    </span>
  );
}

export function PlayerPage({ jid }: { jid: string }) {
  const [page, setPage] = useState(1);
  const [challenging, setChallenging] = useState(false);
  const { data: player, fault } = useArchive<Player>(`players/${encodeURIComponent(jid)}?page=${page}`);
  useTitle(nameOf(jid));
  if (!player) return <Absent fault={fault} />;
  return (
    <div class="page stack">
      <div class="row spread">
        <div>
          <h1>{nameOf(jid)}</h1>
          <p class="muted">{jid}</p>
        </div>
        {jid !== me.value && (
          <button type="button" class="primary" onClick={() => setChallenging(true)}>
            Challenge
          </button>
        )}
      </div>
      {player.ratings.map(({ pool, rating, provisional, games, course }) => (
        <section key={pool} class="card">
          <div class="row spread">
            <div>
              <h2>{capital(pool)}</h2>
              <p class="muted">
                {games} rated {games === 1 ? "game" : "games"}
                {provisional && " · provisional"}
              </p>
            </div>
            <strong class="figure">{rating}</strong>
          </div>
          {course.length > 1 && <RatingChart pool={pool} ratings={course} />}
        </section>
      ))}
      <section class="card">
        <h2>Games</h2>
        {!player.games.length && <p class="muted">No finished public games yet.</p>}
        <ul class="listing">
          {player.games.map((result) => (
            <li key={`${result.table} ${result.number}`}>
              <div>
                <a href={paths.game(result.table, result.number)}>{capital(result.title)}</a>
                <span>
                  {result.opponent && `against ${nameOf(result.opponent)} · `}
                  {writeDay(result.ended_at)}
                </span>
              </div>
              <Score result={result} />
            </li>
          ))}
        </ul>
        <Pager page={page} more={player.more} onTurn={setPage} />
      </section>
      {challenging && <GameDialog wish={{ verb: "challenge", opponent: jid }} onClose={() => setChallenging(false)} />}
    </div>
  );
}
