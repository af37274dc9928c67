/** A form that sends a password, and its usual fields. It is offered only where nobody on the network can read it. */

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { t, tc, tn } from "../language/text";
import { site } from "../site";
import type { Fields } from "../ui/form";
import { RequestForm } from "../ui/RequestForm";
import { FormRefusal } from "./requests";

interface Props {
  /** The label of its button. */
  action: string;
  onSubmit(field: Fields): Promise<void>;
  children: ComponentChildren;
}

export const IN_THE_CLEAR = t(
  "This page is not encrypted, so it asks for no password: others on the network could read it. You can play as a guest.",
);

export function PasswordForm({ action, onSubmit, children }: Props) {
  if (!isSecureContext) return <p class="muted">{IN_THE_CLEAR}</p>;
  async function send(field: Fields, form: HTMLFormElement) {
    try {
      await onSubmit(field);
    } catch (error) {
      const wrong = error instanceof FormRefusal && form.elements.namedItem(error.code);
      if (wrong instanceof HTMLInputElement) wrong.focus();
      throw error;
    }
  }
  return (
    <RequestForm action={action} send={send} method="post" clearsFault>
      {children}
    </RequestForm>
  );
}

/** The field for a new password. The user can have it shown, and so need not type it twice. */
export function NewPassword({ label }: { label: string }) {
  const [shown, setShown] = useState(false);
  const hint = useId();
  return (
    <div class="field">
      <label>
        {label}
        <input
          name="password"
          {...(shown ? { type: "text" } : { type: "password" })}
          required
          autocomplete="new-password"
          autocapitalize="none"
          spellcheck={false}
          aria-describedby={hint}
        />
      </label>
      <div class="row spread">
        <p id={hint}>
          {tn("At least {count} character.", "At least {count} characters.", site.members?.shortest ?? 1)}
        </p>
        <label class="check">
          <input type="checkbox" checked={shown} onChange={() => setShown(!shown)} /> {tc("password", "Show")}
        </label>
      </div>
    </div>
  );
}

/** Tells a password manager whose password this is. */
export function KnownName({ jid }: { jid: string }) {
  return (
    <label>
      {t("Account")}
      <input name="name" readOnly autocomplete="username" value={jid} />
    </label>
  );
}

export function Stay() {
  return (
    <label class="check">
      <input name="stay" type="checkbox" /> {t("Stay signed in on this device")}
    </label>
  );
}
