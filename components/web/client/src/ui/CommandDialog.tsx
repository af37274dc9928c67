/** A dialog whose form sends one command. It shows the hall's answer, or its refusal beside what was typed. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { refresh } from "../hall/listings";
import { reasonOf } from "../hall/news";
import type { Notice } from "../hall/protocol";
import { t } from "../language/text";
import { Refusal } from "../xmpp/stanzas";
import { Dialog } from "./Dialog";
import { type Fields, submitted } from "./form";
import { useOnce } from "./Press";

interface Props {
  title: string;
  /** The label of the button that sends it. */
  verb: string;
  send(field: Fields): Promise<Notice | undefined>;
  onClose(): void;
  children: ComponentChildren;
}

export function CommandDialog({ title, verb, send, onClose, children }: Props) {
  const [answer, setAnswer] = useState("");
  const [fault, setFault] = useState("");
  const [busy, once] = useOnce();
  async function submit(field: Fields) {
    try {
      setAnswer((await send(field))?.text ?? t("Done."));
      refresh();
    } catch (error) {
      setFault(error instanceof Refusal ? error.message : reasonOf(error)); // It may offer addresses to choose from.
    }
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <div role="status" class="answer">
        {answer}
      </div>
      <form class="stack" onSubmit={submitted((field) => (answer ? onClose() : once(() => submit(field))))}>
        {!answer && children}
        {!answer && fault && (
          <p role="alert" class="answer bad">
            {fault}
          </p>
        )}
        <button type="submit" class="primary" aria-disabled={busy}>
          {answer ? t("Done") : verb}
        </button>
      </form>
    </Dialog>
  );
}
