/** A form that sends one request at a time, and shows why it was refused above the button. */
import type { ComponentChildren, Ref } from "preact";
import { useState } from "preact/hooks";
import { reasonOf } from "../hall/news";
import { type Fields, submitted } from "./form";
import { useOnce } from "./Press";

interface Props {
  /** The label of its button. */
  action: string;
  /** If this rejects, the form shows the reason, and keeps what was typed. */
  send(field: Fields, form: HTMLFormElement): Promise<void>;
  /** For a form with a secret. If the browser ever submits the form itself, its fields then stay out of the URL. */
  method?: "post";
  /** Whether the last refusal is taken away while the next request is under way. */
  clearsFault?: boolean;
  formRef?: Ref<HTMLFormElement>;
  children: ComponentChildren;
}

export function RequestForm({ action, send, method, clearsFault, formRef, children }: Props) {
  const [fault, setFault] = useState("");
  const [busy, once] = useOnce();
  const submit = (field: Fields, form: HTMLFormElement) =>
    once(() => {
      if (clearsFault) setFault("");
      return send(field, form).catch((error) => setFault(reasonOf(error)));
    });
  return (
    <form ref={formRef} class="stack" method={method} onSubmit={submitted(submit)}>
      {children}
      {fault && (
        <p role="alert" class="bad">
          {fault}
        </p>
      )}
      <button type="submit" class="primary" aria-disabled={busy}>
        {action}
      </button>
    </form>
  );
}
