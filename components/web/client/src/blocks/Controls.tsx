/** The turns of the piece to choose from, and the buttons that move and drop it. */

import { Press } from "../ui/Press";
import type { Aiming } from "./aiming";
import { Shape } from "./Drawing";
import { actionOf, turnsOf } from "./pieces";

const SHIFTS = [
  ["Left", "M15 6l-7 6 7 6", -1],
  ["Right", "M9 6l7 6-7 6", 1],
] as const;

export function Controls({ aiming }: { aiming: Aiming }) {
  const { piece, turn, fits, sent, shift, turnTo, drop } = aiming;
  return (
    <div class="dropping">
      {turnsOf(piece).map((cells, index) => (
        <button
          key={index}
          type="button"
          class="turn"
          aria-label={`${piece}, turn ${index + 1}`}
          aria-pressed={index === turn}
          onClick={() => turnTo(index)}
        >
          <Shape piece={piece} cells={cells} />
        </button>
      ))}
      {SHIFTS.map(([label, path, columns]) => (
        <button
          key={label}
          type="button"
          class={columns < 0 ? "leftmost" : undefined}
          aria-label={label}
          onClick={() => shift(columns)}
        >
          <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d={path} />
          </svg>
        </button>
      ))}
      <Press class="primary drop" aria-live="polite" onPress={drop} {...((sent || !fits) && { "aria-disabled": true })}>
        {fits ? `Drop at ${actionOf(aiming)}` : "No room here"}
      </Press>
    </div>
  );
}
