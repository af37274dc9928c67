/** What the review says of the position on show, and what can be done from there. */

import { t, tc } from "../language/text";
import type { Explorer } from "./exploring";
import { useSpareFocus } from "./focus";
import { MoveName } from "./MoveName";
import { type Analysis, evaluationAt } from "./model";
import { JUDGEMENTS, numbered, writeCost, writeEvaluation } from "./words";

interface Props {
  explorer: Explorer;
  analysis: Analysis;
  onPractise(before: number): void;
}

export function Remark({ explorer, analysis, onPractise }: Props) {
  const { game, at, branch, ply, show } = explorer;
  const judgement = branch ? null : analysis.plies[at - 1]?.judgement;
  const evaluation = branch === "own" ? undefined : evaluationAt(analysis, at);
  const moments = branch || judgement ? [] : analysis.moments;
  const heading = useSpareFocus<HTMLHeadingElement>();
  return (
    <div class={`remark ${judgement ?? ""}`}>
      <div aria-live="polite" aria-atomic="true">
        <div class="row">
          <h2 ref={heading} tabIndex={-1}>
            <MoveName ply={ply} judgement={judgement} />
          </h2>
          {judgement && <b aria-hidden="true">{JUDGEMENTS[judgement].name}</b>}
          {evaluation && <span class="evaluation">{writeEvaluation(evaluation)}</span>}
        </div>
        <p>{comment(explorer, analysis)}</p>
      </div>
      {moments.length > 0 && <small class="muted">{t("The moves that decided the game:")}</small>}
      <div class="row fill small">
        {moments.map((before) => {
          const judgement = analysis.plies[before]?.judgement;
          return (
            <button key={before} type="button" class={judgement ?? ""} onClick={() => show(before + 1)}>
              <MoveName ply={game[before + 1] ?? ply} judgement={judgement} />
            </button>
          );
        })}
        {branch && (
          <button type="button" onClick={() => show(branch === "better" ? at + 1 : at)}>
            {t("Back to the game")}
          </button>
        )}
        {judgement && (
          <>
            <button type="button" onClick={() => show(at - 1, "better", 1)}>
              {t("Better line")}
            </button>
            <button type="button" onClick={() => onPractise(at - 1)}>
              {tc("look for a better chess move", "Try again")}
            </button>
          </>
        )}
      </div>
    </div>
  );
}

function comment({ at, branch, branches }: Explorer, { start, plies }: Analysis): string {
  if (branch === "own") return t("This is your own line. The engine has not looked at it.");
  if (branch === "better") return t("This is the engine's line.");
  const [move, better] = [plies[at - 1], branches.better.get(at - 1)?.[1]];
  if (at > plies.length) return t("The review does not go this far.");
  if (move && better)
    return `${writeCost(move, plies[at - 2]?.eval ?? start)} ${t("{move} was better.", { move: numbered(better) })}`;
  if (move?.forced) return t("That was the only legal move.");
  return move?.best ? t("That is the engine's first choice.") : t("Move a piece to try a line of your own.");
}
