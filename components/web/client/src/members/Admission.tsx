/** Says how one becomes a member of this hall, and whom to ask. */

import { t } from "../language/text";
import { site } from "../site";

export function Contact() {
  return site.hall.contact ? <> {t("Contact: {contact}", { contact: site.hall.contact })}</> : null;
}

export function admission(): string {
  if (!site.members) return t("This hall makes no accounts of its own. Sign in with one from any XMPP server.");
  return {
    open: t("Anyone may become a member of this hall."),
    invitation: t("This hall takes new members by invitation. Ask an administrator for a link."),
    off: t("This hall takes no new members just now."),
  }[site.signup];
}
