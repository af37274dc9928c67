/** The administrators' page. Each tab works by ordinary commands, so all that it does can be typed in chat too. */

import type { ComponentType } from "preact";
import { situation } from "../hall/situation";
import { t } from "../language/text";
import { InvitationsTab } from "../members/InvitationsTab";
import { MembersTab } from "../members/MembersTab";
import { here, paths } from "../route";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/title";
import { FairPlayTab } from "./fairPlay/lazily";
import { Log } from "./Log";
import { Reports } from "./Reports";
import { Sanctions } from "./Sanctions";

/** By the name that `?tab=` gives it. The first is shown when the address names none. */
const TABS: Record<string, { title: string; Content: ComponentType }> = {
  reports: { title: t("Reports"), Content: Reports },
  sanctions: { title: t("Sanctions"), Content: Sanctions },
  "fair-play": { title: t("Fair play"), Content: FairPlayTab },
  members: { title: t("Members"), Content: MembersTab },
  invitations: { title: t("Invitations"), Content: InvitationsTab },
  log: { title: t("Log"), Content: Log },
};

export function AdminPage() {
  useTitle(t("Administration"));
  const status = situation.value;
  if (!status) return <Placeholder fault="" />;
  if (!status.admin)
    return <Placeholder fault={t("This page is for the hall's administrators. If you are one, sign in.")} />;
  const tabs = Object.entries(TABS);
  const [shown, tab] = tabs.find(([name]) => name === here.value.searchParams.get("tab")) ?? tabs[0] ?? [];
  return (
    <div class="page stack admin">
      <h1>{t("Administration")}</h1>
      <nav class="row pills" aria-label={t("Administration")}>
        {tabs.map(([name, { title }]) => (
          <a key={name} href={paths.admin(name)} aria-current={name === shown}>
            {title}
          </a>
        ))}
      </nav>
      {tab && <tab.Content />}
    </div>
  );
}
