/** The tab that shows what administrators have done. */

import { useState } from "preact/hooks";
import { useListing } from "../hall/listings";
import { t } from "../language/text";
import { Pager } from "../ui/Pager";
import { When } from "../ui/When";

interface Acts {
  acts: { at: number; admin: string; act: string }[];
  more: boolean;
}

export function Log() {
  const [page, setPage] = useState(1);
  const listing = useListing<Acts>(`admin log ${page}`);
  return (
    <section class="card">
      <h2>{t("What administrators have done")}</h2>
      {!listing?.acts.length && <p class="muted">{listing ? t("Nothing yet.") : t("Loading…")}</p>}
      <ul class="entries">
        {listing?.acts.map(({ at, admin, act }) => (
          <li key={`${at} ${act}`}>
            <bdi>{act}</bdi>
            <p class="muted">
              {admin} · <When at={at} />
            </p>
          </li>
        ))}
      </ul>
      <Pager page={page} more={listing?.more} onTurn={setPage} />
    </section>
  );
}
