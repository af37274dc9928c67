/** The form for signing in, and what to do without an account or its password. */

import { t } from "../language/text";
import { isOnALink, paths } from "../route";
import { site } from "../site";
import type { Fields } from "../ui/form";
import { member } from "../xmpp/identity";
import { trouble } from "../xmpp/link";
import { admission, Contact } from "./Admission";
import { PasswordForm, Stay } from "./PasswordForm";
import { signIn, signOut } from "./signIn";

async function attempt(field: Fields): Promise<void> {
  const typed = field("address").trim().toLowerCase();
  const jid = typed.includes("@") ? typed : `${typed}@${site.domain}`;
  if (!/^[^\s@/]+@[^\s@/:?#\\]+$/.test(jid)) throw new Error(t("Write your name, or an address like ana@example.net."));
  await signIn(jid, field("password"), { stay: Boolean(field("stay")), ...(isOnALink.peek() && { path: "/" }) });
}

export function SignInForm({ onLeave }: { onLeave(): void }) {
  return (
    <>
      <PasswordForm action={t("Sign in")} onSubmit={attempt}>
        <p class="muted">
          {member
            ? trouble.value
            : t("Any XMPP account brings ratings and your contacts. The password goes only to its own server.")}
        </p>
        <label>
          {t("Name or address")}
          <input
            name="address"
            required
            autocomplete="username"
            autocapitalize="none"
            spellcheck={false}
            defaultValue={member}
            placeholder={t("you@{domain}", site)}
          />
        </label>
        <label>
          {t("Password")}
          <input name="password" type="password" required autocomplete="current-password" />
        </label>
        <Stay />
      </PasswordForm>
      {member && (
        <button type="button" onClick={signOut}>
          {t("Continue as a guest")}
        </button>
      )}
      {isSecureContext && (
        <p class="muted aside">
          {site.signup === "open" ? (
            <a href={paths.join} onClick={onLeave}>
              {t("Make an account.")}
            </a>
          ) : (
            admission()
          )}
          {site.members && <> {t("For a lost password, ask an administrator.")}</>}
          <Contact />
        </p>
      )}
    </>
  );
}
