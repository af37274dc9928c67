/** What a list says in place of its entries, and an entry in place of its button. */

import { isGuest } from "../hall/names";
import { isBanned } from "../hall/rights";
import { silent } from "../hall/situation";
import { t } from "../language/text";
import { me, trouble } from "../xmpp/link";

/** For a page with no entries. `none` is said only if the hall has answered that the whole list is empty. */
export function Unlisted({ listing, page, none }: { listing?: { more: boolean }; page: number; none: string }) {
  if (listing) return <p class="muted">{page === 1 && !listing.more ? none : t("There is nothing on this page.")}</p>;
  if (isBanned()) return <p class="muted">{t("Not shown while you are banned.")}</p>;
  return <p class="muted">{silent.value || trouble.value ? t("Not known until the hall answers.") : t("Loading…")}</p>;
}

export function Ineligible() {
  return <span class="tag">{isGuest(me.value) ? t("Not for guests") : t("Not for bots")}</span>;
}
