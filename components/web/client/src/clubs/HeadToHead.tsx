/** One member's scores against the others. */

import { useState } from "preact/hooks";
import { nameOf } from "../hall/names";
import { gameName } from "../hall/terms";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { Pager } from "../ui/Pager";
import { PlayerLink } from "../ui/PlayerLink";
import { me } from "../xmpp/link";
import { type Person, usePublic } from "./club";

interface Scores {
  scores: { opponent: string; game: string; by: "games" | "places"; wins: number; draws: number; losses: number }[];
  more: boolean;
}

interface Props {
  name: string;
  /** The scores are loaded again when this changes. */
  version: string;
  members: Person[];
  isMember: boolean;
}

export function HeadToHead({ name, version, members, isMember }: Props) {
  const choices = [...new Set([...(isMember ? [me.value] : []), ...members.map(({ jid }) => jid)])];
  const [{ player = choices[0] ?? "", page = 1 }, choose] = useState<{ player?: string; page?: number }>({});
  const { data, fault } = usePublic<Scores>(
    `/${name}/head-to-head.json?player=${encodeURIComponent(player)}&page=${page}`,
    version,
  );
  return (
    <section class="card">
      <div class="row spread">
        <h2>{t("Head to head")}</h2>
        <select
          aria-label={t("Whose scores")}
          value={player}
          onChange={(event) => choose({ player: event.currentTarget.value })}
        >
          {choices.map((jid) => (
            <option key={jid} value={jid}>
              {nameOf(jid)}
            </option>
          ))}
        </select>
      </div>
      {data?.scores.length ? (
        <table class="scores">
          <thead>
            <tr>
              <th>{tc("column of a table", "Against")}</th>
              <th>{tc("kind of game", "Game")}</th>
              <th>{tc("column of a table", "Won")}</th>
              <th>{tc("column of a table", "Drawn")}</th>
              <th>{tc("column of a table", "Lost")}</th>
            </tr>
          </thead>
          <tbody>
            {data.scores.map(({ opponent, game, by, wins, draws, losses }) => (
              <tr key={`${opponent} ${game} ${by}`}>
                <td>
                  <PlayerLink jid={opponent} />
                </td>
                <td>
                  {by === "places" ? (
                    <abbr title={t("Who finished higher")}>{t("Freezeouts")}</abbr>
                  ) : (
                    capital(gameName(game))
                  )}
                </td>
                <td>{wins}</td>
                <td>{draws}</td>
                <td>{losses}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="muted">{data ? t("No public game against another member yet.") : fault || t("Loading…")}</p>
      )}
      <Pager page={page} more={data?.more} onTurn={(to) => choose({ player, page: to })} />
    </section>
  );
}
