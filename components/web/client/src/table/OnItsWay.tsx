/** Says, over any page, what the user has sent to a table that is slow to answer. */

import { useEffect, useState } from "preact/hooks";
import { onItsWay } from "../hall/commands";
import { t } from "../language/text";

/** Longer than an answer and its state usually take together. */
const SLOW_MS = 1500;

export function OnItsWay() {
  const [first] = onItsWay.value;
  const [slow, setSlow] = useState<object>();
  useEffect(() => {
    const timer = setTimeout(() => setSlow(first), SLOW_MS);
    return () => clearTimeout(timer);
  }, [first]);
  return (
    <div aria-live="polite">
      {first && first === slow && (
        <p class="on-its-way">
          {t("“{words}” is on its way, and counts once the hall has it.", { words: first.words })}
        </p>
      )}
    </div>
  );
}
