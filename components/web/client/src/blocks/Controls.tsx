/** The turns of the piece to choose from, and the buttons that move and drop it. */

import { tc } from "../language/text";
import { Icon } from "../ui/Icon";
import { Press } from "../ui/Press";
import type { Aiming } from "./aiming";
import { Shape } from "./Drawing";
import { actionOf, turnsOf } from "./pieces";

const SHIFTS = [
  [tc("direction", "Left"), "M15 6l-7 6 7 6", -1],
  [tc("direction", "Right"), "M9 6l7 6-7 6", 1],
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
          // Translators: one of the ways in which a piece, named by its letter, can be rotated.
          aria-label={tc("blocks", "{piece}, turn {number}", { piece, number: index + 1 })}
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
          <Icon path={path} />
        </button>
      ))}
      <Press class="primary drop" aria-live="polite" onPress={drop} {...((sent || !fits) && { "aria-disabled": true })}>
        {fits ? tc("blocks", "Drop at {place}", { place: actionOf(aiming) }) : tc("blocks", "No room here")}
      </Press>
    </div>
  );
}
