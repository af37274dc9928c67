/** What a list says in place of its entries, and an entry in place of its button. */

import { isGuest } from "../hall/names";
import { isBanned } from "../hall/rights";
import { silent } from "../hall/situation";
import { me, trouble } from "../xmpp/link";

/** For a page with no entries. `none` is said only if the hall has answered that the whole list is empty. */
export function Unlisted({ listing, page, none }: { listing?: { more: boolean }; page: number; none: string }) {
  if (listing) return <p class="muted">{page === 1 && !listing.more ? none : "There is nothing on this page."}</p>;
  if (isBanned()) return <p class="muted">Not shown while you are banned.</p>;
  return <p class="muted">{silent.value || trouble.value ? "Not known until the hall answers." : "Loading…"}</p>;
}

export function Ineligible() {
  return <span class="tag">{isGuest(me.value) ? "Not for guests" : "Not for bots"}</span>;
}
