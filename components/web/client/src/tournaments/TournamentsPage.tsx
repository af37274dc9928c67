/** Every tournament that is running or coming, and the public ones that have been played. */

import { useState } from "preact/hooks";
import { useListing } from "../hall/listings";
import { useArchive } from "../hall/loading";
import { may } from "../hall/rights";
import { t, tc } from "../language/text";
import { Unlisted } from "../lobby/Unlisted";
import { Pager } from "../ui/Pager";
import { useTitle } from "../ui/title";
import { type Listing, NewTournament, NONE, TournamentList } from "./TournamentList";

function Current() {
  const [page, setPage] = useState(1);
  const listing = useListing<Listing>(`tournaments ${page}`);
  return (
    <section class="card">
      <h2>{tc("tournaments", "Running and coming")}</h2>
      {listing?.tournaments.length ? (
        <TournamentList tournaments={listing.tournaments} />
      ) : (
        <Unlisted listing={listing} page={page} none={NONE} />
      )}
      <Pager page={page} more={listing?.more} onTurn={setPage} />
    </section>
  );
}

function Past() {
  const [page, setPage] = useState(1);
  const { data, fault } = useArchive<Listing>(`tournaments?page=${page}`);
  return (
    <section class="card">
      <h2>{tc("tournaments", "Finished")}</h2>
      {data?.tournaments.length ? (
        <TournamentList tournaments={data.tournaments} />
      ) : (
        <p class="muted">{data ? tc("tournaments", "None has been played yet.") : fault || t("Loading…")}</p>
      )}
      <Pager page={page} more={data?.more} onTurn={setPage} />
    </section>
  );
}

export function TournamentsPage() {
  useTitle(t("Tournaments"));
  return (
    <div class="page stack">
      <div class="row spread heading">
        <h1>{t("Tournaments")}</h1>
        <NewTournament class="primary" />
      </div>
      {may("enter") && <Current />}
      <Past />
    </div>
  );
}
