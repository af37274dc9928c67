/** A knock-out's last rounds as a tree. The winners of two neighbouring boards meet to their right. */

import { t, tc } from "../language/text";
import { PlayerLink } from "../ui/PlayerLink";
import { me } from "../xmpp/link";
import type { Match, View } from "./model";
import { Sideways } from "./Sideways";
import { figure, roundName } from "./words";

function Box({ match }: { match?: Match }) {
  const sides = match?.sides ?? [];
  return (
    <div class="tie">
      {sides.map(({ jid, seed, score, won }) => (
        <p key={jid} data-won={won} aria-current={jid === me.value || undefined}>
          <small>{seed}</small>
          <PlayerLink jid={jid} />
          {won !== null && (
            <span class="unseen">
              {won ? tc("a player in a knock-out", "goes through") : tc("a player in a knock-out", "is out")}
            </span>
          )}
          {sides.length > 1 && score !== null && <b>{figure(score)}</b>}
        </p>
      ))}
      {sides.length === 0 && <p class="muted">–</p>}
      {sides.length < 2 && <p class="muted">{sides.some(({ score }) => score !== null) ? t("Bye") : "–"}</p>}
    </div>
  );
}

export function Bracket({ view }: { view: View }) {
  const [first, last] = [view.bracket[0]?.round, view.rounds];
  if (!first || !last) return null;
  const rounds = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return (
    <section class="card">
      <h2>{tc("the tree of a knock-out", "Bracket")}</h2>
      <Sideways label={tc("the tree of a knock-out", "Bracket")}>
        <div class="bracket">
          {rounds.map((round) => (
            <div key={round}>
              <h3>{roundName(view, round)}</h3>
              <ol>
                {Array.from({ length: 2 ** (last - round) }, (_, index) => (
                  <li key={index}>
                    <Box match={view.bracket.find((one) => one.round === round && one.board === index + 1)} />
                  </li>
                ))}
              </ol>
            </div>
          ))}
        </div>
      </Sideways>
    </section>
  );
}
