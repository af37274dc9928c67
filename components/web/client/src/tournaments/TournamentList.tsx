/** Tournaments as a list, and the lobby's card of those that are coming or running. */

import { useState } from "preact/hooks";
import { useListing } from "../hall/listings";
import { may } from "../hall/rights";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { Unlisted } from "../lobby/Unlisted";
import { paths } from "../route";
import { When } from "../ui/When";
import { TournamentDialog } from "./lazily";
import type { Facts, Summary } from "./model";
import { Stage } from "./Stage";
import { calledOf, countPlayers } from "./words";

const IN_THE_LOBBY = 4;
export const NONE = t("No tournament is planned just now.");

type Listed = Summary & Partial<Pick<Facts, "me">> & { ended_at?: number };

export interface Listing {
  tournaments: Listed[];
  more: boolean;
}

function Entry({ one }: { one: Listed }) {
  const at = one.status === "waiting" ? one.starts_at : one.ended_at;
  return (
    <li>
      <div>
        <a href={paths.tournament(one.id)}>
          <bdi>{calledOf(one)}</bdi>
        </a>
        {one.name && <span>{capital(local(one, "title"))}</span>}
        <span>
          {countPlayers(one.entrants)} · <Stage of={one} />
          {at && " · "}
          {at && <When at={at} />}
        </span>
      </div>
      {one.club && <span class="tag clip">{one.club}</span>}
      {one.private && <span class="tag">{tc("one tournament", "private")}</span>}
      {one.me?.status === "in" ? (
        <span class="tag good">{tc("the user is in this tournament", "entered")}</span>
      ) : (
        one.status === "playing" && <span class="tag good">{tc("one tournament", "live")}</span>
      )}
    </li>
  );
}

export function TournamentList({ tournaments }: { tournaments: Listed[] }) {
  return (
    <ul class="listing tournaments">
      {tournaments.map((one) => (
        <Entry key={one.id} one={one} />
      ))}
    </ul>
  );
}

export function NewTournament({ class: style }: { class?: string }) {
  const [open, setOpen] = useState(false);
  if (!may("play")) return null;
  return (
    <>
      <button type="button" class={style} onClick={() => setOpen(true)}>
        {t("New tournament")}
      </button>
      {open && <TournamentDialog onClose={() => setOpen(false)} />}
    </>
  );
}

export function LobbyTournaments() {
  const listing = useListing<Listing>("tournaments");
  return (
    <section class="card wide">
      <div class="row spread">
        <h2>
          <a href={paths.tournaments}>{t("Tournaments")}</a>
        </h2>
        <NewTournament class="compact" />
      </div>
      {listing?.tournaments.length ? (
        <TournamentList tournaments={listing.tournaments.slice(0, IN_THE_LOBBY)} />
      ) : (
        <Unlisted listing={listing} page={1} none={NONE} />
      )}
      {listing && listing.tournaments.length > IN_THE_LOBBY && <a href={paths.tournaments}>{t("All tournaments")}</a>}
    </section>
  );
}
