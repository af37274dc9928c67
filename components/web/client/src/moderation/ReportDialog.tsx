/** Asks why someone is reported. It belongs to the page's frame, since the line or seat that opened it may go. */

import { signal } from "@preact/signals";
import { actIq } from "../hall/commands";
import { nameOf, withNames } from "../hall/names";
import { PLAY, readNotice } from "../hall/protocol";
import { CommandDialog } from "../ui/CommandDialog";
import { ask } from "../xmpp/link";

/** The lobby's room tells nobody's address, so a speaker is known only by nick. */
export type Suspect = { jid: string } | { nick: string };

export const reporting = signal<{ suspect: Suspect; place?: string } | null>(null);

export const nameOfSuspect = (suspect: Suspect) => ("jid" in suspect ? nameOf(suspect.jid) : withNames(suspect.nick));

export function ReportDialog() {
  if (!reporting.value) return null;
  const { suspect, place = PLAY } = reporting.value;
  const who = "jid" in suspect ? `xmpp:${suspect.jid}` : `"${suspect.nick}"`;
  return (
    <CommandDialog
      title={`Report ${nameOfSuspect(suspect)}`}
      verb="Send report"
      send={(field) => ask(actIq(place, `report ${who} ${field("reason")}`)).then(readNotice)}
      onClose={() => {
        reporting.value = null;
      }}
    >
      <p class="muted">The administrators get your name, your reason, and the recent talk that you could see.</p>
      <label>
        What happened?
        <input name="reason" required pattern=".*\S.*" maxLength={300} autocomplete="off" />
      </label>
    </CommandDialog>
  );
}
