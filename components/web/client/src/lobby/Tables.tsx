/** The tables in play: the user's own, and everyone's. */

import { useState } from "preact/hooks";
import { type ListedTable, type TableListing, useListing } from "../hall/listings";
import { nameOf } from "../hall/names";
import { situation } from "../hall/situation";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { paths } from "../route";
import { tellBuyIn } from "../table/chips";
import { Pager } from "../ui/Pager";
import { me } from "../xmpp/link";
import { Ineligible, Unlisted } from "./Unlisted";

function Entries({ tables }: { tables: ListedTable[] }) {
  const turns = situation.value?.tables.filter((one) => one.turn).map((one) => one.table);
  return (
    <ul class="listing">
      {tables.map(({ table, players, free, eligible, buy_in, ...titles }) => (
        <li key={table}>
          <div>
            <strong>{capital(local(titles, "title"))}</strong>
            <span>{players.filter(Boolean).map(nameOf).join(", ")}</span>
            {free && buy_in && <span>{tellBuyIn(buy_in)}</span>}
          </div>
          {turns?.includes(table) && <span class="tag">{t("Your turn")}</span>}
          {players.includes(me.value) ? (
            <a class="button primary" href={paths.table(table)}>
              {tc("to a table", "Return")}
            </a>
          ) : (
            <>
              {free && !eligible && <Ineligible />}
              {free && eligible && (
                <a class="button" href={`${paths.table(table)}?sit`}>
                  {t("Sit")}
                </a>
              )}
              <a class="button" href={paths.table(table)}>
                {t("Watch")}
              </a>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

export function OwnTables() {
  const [page, setPage] = useState(1);
  const listing = useListing<TableListing>(`games ${page}`);
  if (!listing || (page === 1 && !listing.tables.length)) return null;
  return (
    <section class="card">
      <h2>{t("Your tables")}</h2>
      <Entries tables={listing.tables} />
      <Pager page={page} more={listing.more} onTurn={setPage} />
    </section>
  );
}

export function LiveTables() {
  const [page, setPage] = useState(1);
  const listing = useListing<TableListing>(`tables ${page}`);
  return (
    <section class="card">
      <h2>{t("Live tables")}</h2>
      {listing?.tables.length ? (
        <Entries tables={listing.tables} />
      ) : (
        <Unlisted listing={listing} page={page} none={t("No public table is in play just now.")} />
      )}
      <Pager page={page} more={listing?.more} onTurn={setPage} />
    </section>
  );
}
