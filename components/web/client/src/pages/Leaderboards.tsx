/** The best players of each rating, with bots ranked apart. */

import { useArchive } from "../hall/loading";
import { poolName } from "../hall/terms";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { go, here, pageNumber, paths } from "../route";
import { Pager } from "../ui/Pager";
import { Placeholder } from "../ui/Placeholder";
import { PlayerLink } from "../ui/PlayerLink";
import { useTitle } from "../ui/title";

interface Board {
  pools: string[];
  pool: string;
  players: { rank: number; jid: string; rating: number; provisional: boolean; games: number }[];
  more: boolean;
}

export function Leaderboards() {
  const query = here.value.searchParams;
  const { data: board, fault } = useArchive<Board>(`leaders?${query}`);
  useTitle(t("Leaderboards"));
  if (!board) return <Placeholder fault={fault} />;
  const bots = query.has("bots");
  const address = (pool: string, bots: boolean) =>
    `${paths.leaderboards}?pool=${encodeURIComponent(pool)}${bots ? "&bots" : ""}`;
  return (
    <div class="page stack">
      <div class="row spread">
        <h1>{t("Leaderboards")}</h1>
        <label class="check">
          <input type="checkbox" checked={bots} onChange={() => go(address(board.pool, !bots))} /> {t("Bots")}
        </label>
      </div>
      <nav class="row pills" aria-label={t("Ratings")}>
        {board.pools.map((pool) => (
          <a key={pool} href={address(pool, bots)} aria-current={pool === board.pool}>
            {capital(poolName(pool))}
          </a>
        ))}
      </nav>
      <section class="card">
        {board.players.length ? (
          <table>
            <thead>
              <tr>
                <th>{tc("place", "Rank")}</th>
                <th>{t("Player")}</th>
                <th>{t("Games")}</th>
                <th>{t("Rating")}</th>
              </tr>
            </thead>
            <tbody>
              {board.players.map(({ rank, jid, rating, provisional, games }) => (
                <tr key={jid}>
                  <td>{rank}</td>
                  <td>
                    <PlayerLink jid={jid} />
                  </td>
                  <td>{games}</td>
                  <td>
                    <strong>{rating}</strong>
                    {provisional && <abbr title={t("Provisional")}>?</abbr>}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        ) : (
          <p class="muted">
            {pageNumber.value > 1
              ? t("The list ends before this page.")
              : t("Nobody is ranked here yet. Only rated games count.")}
          </p>
        )}
        <Pager
          page={pageNumber.value}
          more={board.more}
          onTurn={(page) => go(`${address(board.pool, bots)}&page=${page}`)}
        />
      </section>
    </div>
  );
}
