/** A button for what cannot be undone. It asks first, in its own place, and a double click does not answer. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/text";
import { Press } from "./Press";

interface Props {
  /** The label of the button that asks. */
  children: ComponentChildren;
  question: string;
  /** The label of the button that does it, such as "Yes, resign". */
  yes: string;
  onConfirm(): unknown;
  class?: string;
}

export function Confirm({ children, question, yes, onConfirm, class: style }: Props) {
  const [asking, setAsking] = useState(false);
  const [opener, no] = [useRef<HTMLSpanElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => {
    if (!asking) return;
    no.current?.focus();
    return () => opener.current?.querySelector("button")?.focus();
  }, [asking]);
  async function confirm() {
    await onConfirm();
    setAsking(false);
  }
  if (!asking) {
    return (
      <span ref={opener} class="confirm-opener">
        <Press class={style} onPress={() => setAsking(true)}>
          {children}
        </Press>
      </span>
    );
  }
  return (
    <fieldset class="confirm" onKeyDown={({ key }) => key === "Escape" && setAsking(false)}>
      <legend>{question}</legend>
      <Press class="danger" onPress={confirm}>
        {yes}
      </Press>
      <button ref={no} type="button" onClick={({ detail: clicks }) => clicks > 1 || setAsking(false)}>
        {t("No")}
      </button>
    </fieldset>
  );
}
