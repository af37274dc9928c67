/** Steps through a game, by its buttons or by the left and right arrow keys. */

import { useEffect } from "preact/hooks";
import { t } from "../language/text";
import { Icon } from "./Icon";

const STEPS = [
  [t("Go to the start"), "M7 6v12M18 6l-7 6 7 6", -Infinity],
  [t("Step back"), "M15 6l-7 6 7 6", -1],
  [t("Step forward"), "M9 6l7 6-7 6", 1],
  [t("Go to the end"), "M17 6v12M6 6l7 6-7 6", Infinity],
] as const;
const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Stepper({ at, last, onStep }: { at: number; last: number; onStep(to: number): void }) {
  const after = (step: number) => Math.max(0, Math.min(last, at + step));
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const typing = event.target instanceof HTMLInputElement && event.target.value;
      const step = KEYS[event.key];
      if (step && !typing && !event.altKey && !document.querySelector("dialog[open]")) onStep(after(step));
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  return (
    <div class="stepper">
      {STEPS.map(([label, path, step]) => (
        <button
          key={label}
          type="button"
          class="quiet"
          aria-label={label}
          aria-disabled={after(step) === at}
          onClick={() => onStep(after(step))}
        >
          <Icon path={path} />
        </button>
      ))}
    </div>
  );
}
