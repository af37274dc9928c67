/** Says how one becomes a member of this hall, and whom to ask. */

import { site } from "../site";

export function Contact() {
  return site.hall.contact ? <> Contact: {site.hall.contact}</> : null;
}

export function admission(): string {
  if (!site.members) return "This hall makes no accounts of its own. Sign in with one from any XMPP server.";
  return {
    open: "Anyone may become a member of this hall.",
    invitation: "This hall takes new members by invitation. Ask an administrator for a link.",
    off: "This hall takes no new members just now.",
  }[site.signup];
}
