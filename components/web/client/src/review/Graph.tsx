/** White's winning chances through the game. It is a slider, so a click, a drag or an arrow key leads to a move. */

import { useState } from "preact/hooks";
import type { Line } from "../chess/line";
import { t } from "../language/text";
import { type Analysis, evaluationAt } from "./model";
import { JUDGEMENTS, marked, spoken, writeEvaluation } from "./words";

interface Props {
  game: Line;
  analysis: Analysis;
  at: number;
  onVisit(at: number): void;
}

export function Graph({ game, analysis, at, onVisit }: Props) {
  const { start, plies } = analysis;
  const [hovered, setHovered] = useState<number | null>(null);
  const last = Math.max(1, plies.length);
  const x = (ply: number) => (100 * Math.min(ply, last)) / last;
  const y = (chances: number) => 50 - 46 * chances;
  const course = [start, ...plies.map((ply) => ply.eval)]
    .map(({ chances }, ply) => `${x(ply)},${y(chances)}`)
    .join(" ");

  function describe(ply: number, name: typeof marked) {
    const evaluation = evaluationAt(analysis, ply);
    const move = name(game[ply] ?? game[0], plies[ply - 1]?.judgement);
    return evaluation ? `${move} (${writeEvaluation(evaluation)})` : move;
  }
  function under({ clientX }: PointerEvent, slider: HTMLElement) {
    const { left, width } = slider.getBoundingClientRect();
    return Math.max(0, Math.min(last, Math.round((last * (clientX - left)) / width)));
  }
  return (
    <div class="graph">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${course} 100,100`} />
        <path class="level" d="M0 50h100" />
        <path class="cursor" d={`M${x(at)} 0v100`} />
      </svg>
      {plies.map(
        ({ judgement, eval: { chances } }, before) =>
          judgement && (
            <i
              key={before}
              class={judgement}
              style={{ background: JUDGEMENTS[judgement].fill, left: `${x(before + 1)}%`, top: `${y(chances)}%` }}
            />
          ),
      )}
      {hovered !== null && <span class={x(hovered) > 50 ? "tag" : "tag far"}>{describe(hovered, marked)}</span>}
      <input
        type="range"
        max={last}
        value={at}
        aria-label={t("Winning chances, move by move")}
        aria-valuetext={describe(at, spoken)}
        onInput={(event) => onVisit(event.currentTarget.valueAsNumber)}
        onPointerUp={(event) => {
          onVisit(under(event, event.currentTarget)); // Safari on a phone moves a slider only by its thumb.
          event.currentTarget.blur(); // The arrow keys are then free to step through a side line.
        }}
        onPointerMove={(event) => setHovered(under(event, event.currentTarget))}
        onPointerLeave={() => setHovered(null)}
      />
    </div>
  );
}
