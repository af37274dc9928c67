/** A club's tournaments, coming and past, and its calendar. */

import { useState } from "preact/hooks";
import { useListing } from "../hall/listings";
import { t, tc } from "../language/text";
import { inLanguage } from "../language/twins";
import { paths } from "../route";
import { sharedOrigin } from "../site";
import { TournamentDialog } from "../tournaments/lazily";
import { type Listing, TournamentList } from "../tournaments/TournamentList";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import { Pager } from "../ui/Pager";
import { usePublic } from "./club";

function Calendar({ name, onClose }: { name: string; onClose(): void }) {
  const link = inLanguage(`${sharedOrigin}${paths.club(name)}.ics`);
  return (
    <Dialog title={t("Calendar")} onClose={onClose}>
      <p>{t("Subscribe, and your calendar follows the club's tournaments as they are planned, moved or cancelled.")}</p>
      <a class="button primary" href={link.replace(/^https?/, "webcal")}>
        {t("Subscribe")}
      </a>
      <CopyField label={t("Or give your calendar this address")} link={link} />
    </Dialog>
  );
}

/** A page of a club's tournaments. The arbiter's list is current, and has a member's private ones too. */
export function useEvents(name: string) {
  const [page, setPage] = useState(1);
  const own = useListing<Listing>(`club tournaments ${name} ${page}`);
  const { data, fault } = usePublic<Listing>(`/${name}/tournaments.json?page=${page}`);
  return { listing: own ?? data, fault, page, setPage };
}

interface Props extends ReturnType<typeof useEvents> {
  name: string;
  leads: boolean;
}

export function Events({ name, leads, listing, fault, page, setPage }: Props) {
  const [dialog, setDialog] = useState<"calendar" | "new" | null>(null);
  const groups = [
    [tc("tournaments", "Coming"), listing?.tournaments.filter(({ status }) => status !== "finished") ?? []],
    [tc("tournaments", "Past"), listing?.tournaments.filter(({ status }) => status === "finished") ?? []],
  ] as const;
  return (
    <section class="card">
      <div class="row spread wrap">
        <h2>{t("Tournaments")}</h2>
        <div class="row small">
          <button type="button" onClick={() => setDialog("calendar")}>
            {t("Calendar")}
          </button>
          {leads && (
            <button type="button" class="primary" onClick={() => setDialog("new")}>
              {t("New tournament")}
            </button>
          )}
        </div>
      </div>
      {!listing?.tournaments.length && (
        <p class="muted">{listing ? tc("tournaments", "None is planned yet.") : fault || t("Loading…")}</p>
      )}
      {groups.map(
        ([title, events]) =>
          events.length > 0 && (
            <div key={title}>
              <h3>{title}</h3>
              <TournamentList tournaments={events.map((one) => ({ ...one, club: null }))} />
            </div>
          ),
      )}
      <Pager page={page} more={listing?.more} onTurn={setPage} />
      {dialog === "new" && <TournamentDialog club={name} onClose={() => setDialog(null)} />}
      {dialog === "calendar" && <Calendar name={name} onClose={() => setDialog(null)} />}
    </section>
  );
}
