/** The bar beside the board, which is as white as White's chances. It is blank where the review has no evaluation. */

import type { Evaluation } from "./model";

export function Gauge({ evaluation, flipped }: { evaluation?: Evaluation; flipped: boolean }) {
  return (
    <div class={flipped ? "gauge flipped" : "gauge"} aria-hidden="true">
      {evaluation && <div style={{ "--share": `${50 + 50 * evaluation.chances}%` }} />}
    </div>
  );
}
