/** The tab that lists reports, open or closed. */

import { useState } from "preact/hooks";
import { useListing } from "../hall/listings";
import { t, tc } from "../language/text";
import { Pager } from "../ui/Pager";
import { type Report, ReportCard } from "./ReportCard";
import { type Kind, SanctionDialog } from "./SanctionDialog";

export function Reports() {
  const [{ closed, page }, setShown] = useState({ closed: false, page: 1 });
  const [giving, setGiving] = useState<{ kind: Kind; jid: string }>();
  const which = closed ? "closed" : "open";
  const none = closed ? t("No report is closed.") : t("No report is open.");
  const listing = useListing<{ reports: Report[]; more: boolean }>(`reports ${which} ${page}`);
  return (
    <section class="stack">
      <div class="row spread">
        <h2>{closed ? t("Closed reports") : tc("heading", "Open reports")}</h2>
        <button type="button" class="quiet" onClick={() => setShown({ closed: !closed, page: 1 })}>
          {closed ? t("Show open") : t("Show closed")}
        </button>
      </div>
      {!listing?.reports.length && (
        <p class="card muted">{listing ? (page > 1 ? t("No more reports.") : none) : t("Loading…")}</p>
      )}
      {listing?.reports.map((report) => (
        <ReportCard key={report.id} report={report} onSanction={(kind) => setGiving({ kind, jid: report.accused })} />
      ))}
      <Pager page={page} more={listing?.more} onTurn={(page) => setShown({ closed, page })} />
      {giving && <SanctionDialog {...giving} onClose={() => setGiving(undefined)} />}
    </section>
  );
}
