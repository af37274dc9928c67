/** A club's table for a season, in one game. */

import { useState } from "preact/hooks";
import { gameName } from "../hall/terms";
import { capital, formatDay, formatNumber } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { Confirm } from "../ui/Confirm";
import { Pager } from "../ui/Pager";
import { PlayerLink } from "../ui/PlayerLink";
import { change, usePublic } from "./club";

interface Table {
  began_at: number;
  ended_at: number | null;
  games: string[];
  game: string | null;
  tournaments: number;
  players: { jid: string; rank: number; points: number; played: number; wins: number }[];
  more: boolean;
}

function tellSoFar({ began_at, ended_at, game, tournaments }: Table): string {
  const first = formatDay(began_at);
  const dates = ended_at
    ? tc("dates", "{first} to {last}", { first, last: formatDay(ended_at) })
    : tc("dates", "Since {first}", { first });
  if (!game) return t("{dates}: no results.", { dates });
  const facts = { dates, game: gameName(game) };
  // Translators: {game} is a game's name, and may best go in brackets.
  return tn("{dates}: {count} {game} tournament.", "{dates}: {count} {game} tournaments.", tournaments, facts);
}

function Places({ players }: Pick<Table, "players">) {
  return (
    <table class="season">
      <thead>
        <tr>
          <th>{tc("place", "Rank")}</th>
          <th>{t("Player")}</th>
          <th>{tc("column of a table", "Played")}</th>
          <th>{tc("column of a table", "Won")}</th>
          <th>{t("Points")}</th>
        </tr>
      </thead>
      <tbody>
        {players.map(({ jid, rank, points, played, wins }) => (
          <tr key={jid}>
            <td>{rank}</td>
            <td>
              <PlayerLink jid={jid} />
            </td>
            <td>{played}</td>
            <td>{wins}</td>
            <td>
              <strong>{formatNumber(points)}</strong>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  name: string;
  /** The table is loaded again when this changes. */
  version: string;
  current: number;
  leads: boolean;
}

export function Season({ name, version, current, leads }: Props) {
  const [{ season = current, game, page = 1 }, choose] = useState<{ season?: number; game?: string; page?: number }>(
    {},
  );
  const query = new URLSearchParams({ season: String(season), page: String(page), ...(game && { game }) });
  const { data: table, fault } = usePublic<Table>(`/${name}/season.json?${query}`, version);
  const begin = () => change(`new season ${name} confirm`).then(() => choose({}));
  return (
    <section class="card">
      <div class="row spread wrap">
        <h2>{t("Season {number}", { number: season })}</h2>
        <div class="row">
          {table && table.games.length > 1 && (
            <select
              aria-label={tc("kind of game", "Game")}
              value={table.game ?? ""}
              onChange={(event) => choose({ season, game: event.currentTarget.value })}
            >
              {table.games.map((one) => (
                <option key={one} value={one}>
                  {capital(gameName(one))}
                </option>
              ))}
            </select>
          )}
          {current > 1 && (
            <select
              aria-label={t("Season")}
              value={season}
              onChange={(event) => choose({ season: Number(event.currentTarget.value) })}
            >
              {Array.from({ length: current }, (_, back) => current - back).map((number) => (
                <option key={number} value={number}>
                  {t("Season {number}", { number })}
                </option>
              ))}
            </select>
          )}
        </div>
      </div>
      {table ? (
        <p class="muted">
          {tellSoFar(table)}{" "}
          {t(
            "A tournament gives a point for playing, and one for each player whom you finish above. Private ones do not count.",
          )}
        </p>
      ) : (
        <p class="muted">{fault || t("Loading…")}</p>
      )}
      {table && table.players.length > 0 && <Places players={table.players} />}
      <Pager page={page} more={table?.more} onTurn={(to) => choose({ season, game, page: to })} />
      {leads && season === current && (
        <div class="row">
          <Confirm
            question={t("End season {number} for good?", { number: current })}
            yes={t("Yes, begin the next")}
            onConfirm={begin}
          >
            {t("New season")}
          </Confirm>
        </div>
      )}
    </section>
  );
}
