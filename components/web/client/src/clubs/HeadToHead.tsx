/** One member's scores against the others. */

import { useState } from "preact/hooks";
import { capital, nameOf } from "../hall/names";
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
        <h2>Head to head</h2>
        <select
          aria-label="Whose scores"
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
              <th>Against</th>
              <th>Game</th>
              <th>Won</th>
              <th>Drawn</th>
              <th>Lost</th>
            </tr>
          </thead>
          <tbody>
            {data.scores.map(({ opponent, game, by, wins, draws, losses }) => (
              <tr key={`${opponent} ${game} ${by}`}>
                <td>
                  <PlayerLink jid={opponent} />
                </td>
                <td>{by === "places" ? <abbr title="Who finished higher">Freezeouts</abbr> : capital(game)}</td>
                <td>{wins}</td>
                <td>{draws}</td>
                <td>{losses}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="muted">{data ? "No public game against another member yet." : fault || "Loading…"}</p>
      )}
      <Pager page={page} more={data?.more} onTurn={(to) => choose({ player, page: to })} />
    </section>
  );
}
