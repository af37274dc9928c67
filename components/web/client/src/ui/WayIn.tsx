/** What a guest is shown in place of something that is only for members: how to become one. */

import { signal } from "@preact/signals";
import { site } from "../site";

const WAYS = {
  open: "Make an account, or sign in with any XMPP account.",
  invitation: "Ask an administrator for an invitation, or sign in with any XMPP account.",
  off: "Sign in with any XMPP account.",
};
const UNENCRYPTED = "This page is not encrypted, so members sign in from a chat client.";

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
      {site.hall.contact && <p class="written">Contact: {site.hall.contact}</p>}
      <SignInButton>{site.signup === "open" ? "Sign in or sign up" : "Sign in"}</SignInButton>
    </div>
  );
}
