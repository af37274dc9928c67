/** The frame of every page, and the choice of page by its address. */

import { useEffect, useRef } from "preact/hooks";
import { AdminPage } from "./admin/AdminPage";
import { ClubPage, ClubsPage } from "./clubs/lazily";
import { EveningPage } from "./evening/lazily";
import { LanguageSwitch } from "./language/LanguageSwitch";
import { t } from "./language/text";
import { Fingerprint } from "./lobby/Fingerprint";
import { Lobby } from "./lobby/Lobby";
import { AccountPage } from "./members/AccountPage";
import { JoinPage } from "./members/JoinPage";
import { ReportDialog } from "./moderation/ReportDialog";
import { SanctionNotice } from "./moderation/SanctionNotice";
import { GamePage } from "./pages/GamePage";
import { Leaderboards } from "./pages/Leaderboards";
import { PlayerPage } from "./pages/PlayerPage";
import { Rules } from "./pages/Rules";
import { UnknownPage } from "./pages/UnknownPage";
import { here, placeOf } from "./route";

import { OnItsWay } from "./table/OnItsWay";
import { TablePage } from "./table/TablePage";
import { TournamentPage, TournamentsPage } from "./tournaments/lazily";
import { Header } from "./ui/Header";
import { NameOnArrival } from "./ui/NameOnArrival";
import { Notices } from "./ui/Notices";
import { PlayAddress } from "./ui/PlayAddress";
import { RulesLink } from "./ui/RulesLink";

function Page() {
  const place = placeOf(here.value.pathname);
  switch (place.page) {
    case "lobby":
      return <Lobby />;
    case "table":
      return <TablePage key={place.id} id={place.id} />;
    case "game":
      return <GamePage key={place.table} table={place.table} number={place.number} />;
    case "evening":
      return <EveningPage key={place.id} id={place.id} />;
    case "player":
      return <PlayerPage key={place.jid} jid={place.jid} />;
    case "tournaments":
      return <TournamentsPage />;
    case "tournament":
      return <TournamentPage key={place.id} id={place.id} />;
    case "clubs":
      return <ClubsPage />;
    case "club":
      return <ClubPage key={place.name} name={place.name} />;
    case "leaderboards":
      return <Leaderboards />;
    case "admin":
      return <AdminPage />;
    case "rules":
      return <Rules />;
    case "join":
    case "reset":
      return <JoinPage resets={place.page === "reset"} />;
    case "account":
      return <AccountPage />;
    case "unknown":
      return <UnknownPage />;
  }
}

export function App() {
  const main = useRef<HTMLElement>(null);
  const path = here.value.pathname;
  const shown = useRef(path);
  useEffect(() => {
    // A screen reader learns of a new page by the focus, as it would after a real load.
    if (shown.current !== path) {
      shown.current = path;
      main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }, [path]);
  return (
    <>
      <Header />
      <main ref={main} tabIndex={-1}>
        <SanctionNotice />
        <Page />
        <OnItsWay />
      </main>
      <footer>
        <p>{t("Prefer your own chat client? Write to {address}.", { address: <PlayAddress /> })}</p>
        <RulesLink />
        <a href="/static/licences.txt" target="_blank" rel="noopener">
          {t("Licences")}
        </a>
        <LanguageSwitch named />
        {placeOf(path).page === "lobby" && <Fingerprint />}
      </footer>
      <NameOnArrival />
      <ReportDialog />
      <Notices />
    </>
  );
}
