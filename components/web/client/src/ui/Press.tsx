/**
 * The button for anything that is asked of the hall. One gesture is one request: the second half of a double click
 * does nothing, even where the answer has put another button under the pointer.
 */

import { signal } from "@preact/signals";
import type { ButtonHTMLAttributes } from "preact";
import { useRef, useState } from "preact/hooks";

const SETTLE_MS = 400;

/** True just after any press, when a click is more likely its echo than a new decision. */
const settling = signal(false);

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "onClick"> {
  /** If it returns a promise, the button is busy until that settles. */
  onPress(): unknown;
}

export function Press({ onPress, ...attributes }: Props) {
  const [busy, once] = useOnce();
  function click({ detail: clicks }: MouseEvent) {
    if (settling.peek() || clicks > 1) return;
    settling.value = true;
    setTimeout(() => {
      settling.value = false;
    }, SETTLE_MS);
    once(onPress);
  }
  return (
    <button
      type="button"
      aria-disabled={busy || settling.value}
      data-settling={(settling.value && !busy) || undefined}
      onClick={click}
      {...attributes}
    />
  );
}

/** Whether a request is under way, and a function that starts one unless it is. A form's submission goes through it. */
export function useOnce(): [boolean, (request: () => unknown) => Promise<void>] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  async function once(request: () => unknown) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    try {
      await request();
    } finally {
      running.current = false;
      setBusy(false);
    }
  }
  return [busy, once];
}
