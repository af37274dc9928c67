/** Another try at one of a side's marked moves, and the list of them. */

import { t } from "../language/text";
import type { Explorer } from "./exploring";
import { useSpareFocus } from "./focus";
import { MoveName } from "./MoveName";
import { type Analysis, faultsOf } from "./model";
import type { Practising } from "./practising";
import { marked } from "./words";

interface Props {
  /** It stands just before the marked move. */
  explorer: Explorer;
  analysis: Analysis;
  practice: Practising;
}

export function Practice({ explorer: { game, at, ply }, analysis, practice }: Props) {
  const { attempt, solved, start, leave } = practice;
  const { seat = 0, judgement } = analysis.plies[at] ?? {};
  const faults = faultsOf(analysis, seat);
  const next = faults.find((before) => before > at);
  const isRight = attempt?.tone === "right";
  const played = { move: marked(game[at + 1] ?? ply, judgement) };
  const task = seat
    ? t("{move} was played. Find a better move for Black.", played)
    : t("{move} was played. Find a better move for White.", played);
  const status = useSpareFocus<HTMLDivElement>();
  return (
    <div class="practice">
      <div ref={status} class={`remark ${attempt?.tone ?? ""}`} role="status" tabIndex={-1}>
        <h2>{attempt ? <MoveName ply={attempt.ply} /> : t("Learn from the mistakes")}</h2>
        <p>{attempt?.text ?? task}</p>
      </div>
      <div class="row fill small">
        {attempt && !isRight && (
          <button type="button" class="primary" onClick={() => start(at)}>
            {t("Try another move")}
          </button>
        )}
        <button type="button" onClick={() => leave(at, "better", 1)}>
          {isRight ? t("Better line") : t("Show the solution")}
        </button>
        {next !== undefined && (
          <button type="button" class={isRight ? "primary" : ""} onClick={() => start(next)}>
            {t("Next mistake")}
          </button>
        )}
        <button type="button" class={isRight && next === undefined ? "primary" : ""} onClick={() => leave(at + 1)}>
          {t("Back to the game")}
        </button>
      </div>
      <p class="muted">
        {t("Solved: {number} of {all}", { number: faults.filter((one) => solved.has(one)).length, all: faults.length })}
      </p>
      <div class="faults small">
        {faults.map((before) => (
          <button
            key={before}
            type="button"
            class={solved.has(before) ? "right" : (analysis.plies[before]?.judgement ?? "")}
            aria-current={before === at}
            onClick={() => start(before)}
          >
            <MoveName ply={game[before + 1] ?? ply} judgement={analysis.plies[before]?.judgement} />
          </button>
        ))}
      </div>
    </div>
  );
}
