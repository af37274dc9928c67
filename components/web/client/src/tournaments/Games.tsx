/** The pairings of one round, or an arena's latest games, with a link to each. */

import { useState } from "preact/hooks";
import { nameOf } from "../hall/names";
import { t, tc } from "../language/text";
import { paths } from "../route";
import { Icon } from "../ui/Icon";
import { Pager } from "../ui/Pager";
import { PlayerLink } from "../ui/PlayerLink";
import { me } from "../xmpp/link";
import { CorrectionDialog } from "./Controls";
import type { Turned } from "./loading";
import type { Game, Rival, View } from "./model";
import { RESULTS, roundName } from "./words";

interface Props {
  view: View;
  /** Whether the user may correct a result. */
  corrects: boolean;
  onTurn(to: Partial<Turned>): void;
}

function Side({ player, game }: { player: Rival; game: Game }) {
  return (
    <span class="row">
      <PlayerLink jid={player.jid} />
      {game.berserk?.includes(player.number) && <span class="tag bad">{t("berserk")}</span>}
      {game.draw_odds === player.number && <span class="tag">{tc("wins the match by a draw", "draw odds")}</span>}
    </span>
  );
}

function Board({ game, view, onCorrect }: { game: Game; view: View; onCorrect?(): void }) {
  const { first, second, result, table } = game;
  const names = { first: nameOf(first.jid), second: nameOf(second?.jid) };
  const [label, words] = result ? (RESULTS[result] ?? [result, result]) : ["", ""];
  return (
    <li aria-current={[first.jid, second?.jid].includes(me.value) || undefined}>
      {view.format !== "arena" && <small>{game.leg > 1 ? `${game.board}.${game.leg}` : game.board}</small>}
      <Side player={first} game={game} />
      <span class="result">
        {result && table && (
          <a href={paths.game(table)} title={words} aria-label={`${label}, ${t("{first} against {second}", names)}`}>
            {label}
          </a>
        )}
        {result && !table && <span title={words}>{label}</span>}
        {!result && table && (
          <a class="tag good" href={paths.table(table)} aria-label={t("Watch {first} against {second}", names)}>
            {t("Watch")}
          </a>
        )}
        {!result && !table && "–"}
        {game.corrected && <abbr title={t("Set by the organiser")}>*</abbr>}
      </span>
      {second ? <Side player={second} game={game} /> : <span class="muted">{words}</span>}
      {onCorrect && (
        <span class="correct">
          {result && second && (
            <button
              type="button"
              class="quiet"
              aria-label={tc("a result", "Correct {first} against {second}", names)}
              onClick={onCorrect}
            >
              <Icon path="m4 20 1-4L16 5l3 3L8 19z" />
            </button>
          )}
        </span>
      )}
    </li>
  );
}

export function Games({ view, corrects, onTurn }: Props) {
  const [correcting, setCorrecting] = useState<Game | null>(null);
  const { round, page, more, games } = view.boards;
  if (!games.length) return null;
  // To turn to the latest round is to follow the rounds from then on.
  const turn = (to: number) => onTurn({ round: to === view.round && !view.at_once ? null : to, boards: null });
  return (
    <section class="card">
      <div class="row spread">
        <h2>{view.format === "arena" ? t("Games") : t("Pairings")}</h2>
        {view.format !== "arena" && (
          <select aria-label={t("Round")} value={round} onChange={(event) => turn(Number(event.currentTarget.value))}>
            {Array.from({ length: view.round }, (_, index) => (
              <option key={index} value={index + 1}>
                {roundName(view, index + 1)}
              </option>
            ))}
          </select>
        )}
      </div>
      <ul class="boards">
        {games.map((game) => (
          <Board
            key={`${game.round} ${game.board} ${game.leg}`}
            game={game}
            view={view}
            onCorrect={corrects ? () => setCorrecting(game) : undefined}
          />
        ))}
      </ul>
      <Pager page={page} more={more} onTurn={(boards) => onTurn({ boards })} />
      {correcting && <CorrectionDialog view={view} game={correcting} onClose={() => setCorrecting(null)} />}
    </section>
  );
}
