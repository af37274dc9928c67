/** The user's running total after each hand. A click, a drag or an arrow key chooses a hand. */

import { useState } from "preact/hooks";
import { t } from "../language/text";
import { type Evening, gain } from "./model";

interface Props {
  evening: Evening;
  /** The index of the chosen hand. */
  at: number;
  onChoose(at: number): void;
}

/** A line may pass the end of the scale by this share of a step, so that a dip of one chip adds no step. */
const OVERSHOOT = 0.05;

/** Round values for the scale, from the highest, that take in 0 and all of these. */
function scaleOf(values: number[]): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = Math.max(1, (high - low) / 4);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const [bottom, top] = [Math.floor(low / step + OVERSHOOT), Math.ceil(high / step - OVERSHOOT) || Number(low === 0)];
  return Array.from({ length: top - bottom + 1 }, (_, index) => (top - index) * step);
}

export function Graph({ evening: { hands, all_ins, luck }, at, onChoose }: Props) {
  const [pointed, setPointed] = useState<number | null>(null);
  const [totals, expected] = [hands.map((hand) => hand[2]), luck ? hands.map((hand) => hand[3]) : []];
  const marks = scaleOf([...totals, ...expected]);
  const [top = 1, bottom = 0, last] = [marks[0], marks.at(-1), hands.length - 1];
  const x = (index: number) => (100 * (index + 1)) / hands.length;
  const y = (chips: number) => (100 * (top - chips)) / (top - bottom);
  const line = (values: number[]) => `0,${y(0)} ${values.map((chips, index) => `${x(index)},${y(chips)}`).join(" ")}`;
  const place = (index: number) => ({ "--x": x(index), "--y": y(totals[index] ?? 0) });
  const within = (index: number) => Math.max(0, Math.min(last, index));

  function tell(index: number): string {
    const [number = 0, net = 0, total = 0] = hands[index] ?? [];
    // Translators: {net} is the chips won or lost in this hand, and {total} those in all hands so far.
    return t("Hand {number}: {net}, in all {total}", { number, net: gain(net), total: gain(total) });
  }
  function under(event: MouseEvent): number {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    return within(Math.round(((event.clientX - box.left) / box.width) * hands.length) - 1);
  }
  function step(event: KeyboardEvent) {
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -last, End: last }[event.key];
    if (by === undefined || event.altKey) return;
    event.preventDefault();
    setPointed(null);
    onChoose(within(at + by));
  }

  return (
    <div class="winnings">
      <div class="scale" aria-hidden="true">
        {marks.map((mark) => (
          <span key={mark}>{gain(mark)}</span>
        ))}
      </div>
      <div
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={t("Your running total")}
        aria-valuemin={hands[0]?.[0]}
        aria-valuemax={hands[last]?.[0]}
        aria-valuenow={hands[at]?.[0]}
        aria-valuetext={tell(at)}
        onKeyDown={step}
        onPointerMove={(event) => setPointed(under(event))}
        onPointerLeave={() => setPointed(null)}
        onPointerUp={(event) => onChoose(under(event))}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <linearGradient id="winnings-sign" gradientUnits="userSpaceOnUse" x2="0" y1="-1" y2="101">
            <stop class="ahead" offset={(y(0) + 1) / 102} />
            <stop class="behind" offset={(y(0) + 1) / 102} />
          </linearGradient>
          {marks.map((mark) => (
            <path key={mark} class={mark ? "grid" : "zero"} d={`M0 ${y(mark)}h100`} />
          ))}
          <polygon points={`${line(totals)} 100,${y(0)}`} fill="url(#winnings-sign)" />
          {luck && <polyline class="expected" points={line(expected)} />}
          <polyline points={line(totals)} stroke="url(#winnings-sign)" />
          <path class="cursor" d={`M${x(pointed ?? at)} 0v100`} />
        </svg>
        {all_ins.map(({ number }) => (
          <span key={number} class="point" style={place(hands.findIndex((hand) => hand[0] === number))} />
        ))}
        <span class="point chosen" style={place(at)} />
        <span class="reading" style={place(pointed ?? at)}>
          {tell(pointed ?? at)}
        </span>
      </div>
      <ul class="legend aside">
        <li class="actual">{t("Your running total")}</li>
        {luck && <li class="expected">{t("With average luck")}</li>}
        {all_ins.length > 0 && <li class="all-in">{t("All-ins")}</li>}
      </ul>
    </div>
  );
}
