/** Asks why someone is reported. It belongs to the page's frame, since the line or seat that opened it may go. */

import { signal } from "@preact/signals";
import { actIq } from "../hall/commands";
import { localName, nameOf, withNames } from "../hall/names";
import { PLAY, readNotice } from "../hall/protocol";
import { t } from "../language/text";
import { CommandDialog } from "../ui/CommandDialog";
import { ask } from "../xmpp/link";

/** The lobby's room tells nobody's address, so a speaker is known only by nick. */
export type Suspect = { jid: string } | { nick: string };

export const reporting = signal<{ suspect: Suspect; place?: string } | null>(null);

export const nameOfSuspect = (suspect: Suspect) =>
  "jid" in suspect ? nameOf(suspect.jid) : localName(withNames(suspect.nick));

export function ReportDialog() {
  if (!reporting.value) return null;
  const { suspect, place = PLAY } = reporting.value;
  const who = "jid" in suspect ? `xmpp:${suspect.jid}` : `"${suspect.nick}"`;
  return (
    <CommandDialog
      title={t("Report {name}", { name: nameOfSuspect(suspect) })}
      verb={t("Send report")}
      send={(field) => ask(actIq(place, `report ${who} ${field("reason")}`)).then(readNotice)}
      onClose={() => {
        reporting.value = null;
      }}
    >
      <p class="muted">{t("The administrators get your name, your reason, and the recent talk that you could see.")}</p>
      <label>
        {t("What happened?")}
        <input name="reason" required pattern=".*\S.*" maxLength={300} autocomplete="off" />
      </label>
    </CommandDialog>
  );
}
