/** What a guest is shown in place of something that is only for members: how to become one. */

import { signal } from "@preact/signals";
import { t } from "../language/text";
import { site } from "../site";

const WAYS = {
  open: t("Make an account, or sign in with any XMPP account."),
  invitation: t("Ask an administrator for an invitation, or sign in with any XMPP account."),
  off: t("Sign in with any XMPP account."),
};
const UNENCRYPTED = t("This page is not encrypted, so members sign in from a chat client.");

/** Whether the header shows the account's dialog. */
export const isAccountOpen = signal(false);

export function SignInButton({ children }: { children: string }) {
  if (!isSecureContext) return null;
  function open() {
    isAccountOpen.value = true;
  }
  return (
    <button type="button" class="primary" onClick={open}>
      {children}
    </button>
  );
}

export function WayIn({ reason }: { reason: string }) {
  return (
    <div class="way-in">
      <h2>{reason}</h2>
      <p>{isSecureContext ? WAYS[site.signup] : UNENCRYPTED}</p>
      {site.hall.contact && <p class="written">{t("Contact: {contact}", { contact: site.hall.contact })}</p>}
      <SignInButton>{site.signup === "open" ? t("Sign in or sign up") : t("Sign in")}</SignInButton>
    </div>
  );
}
