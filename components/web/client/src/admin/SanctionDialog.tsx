/** Asks how long a ban or a mute is to last, and why. */

import { request } from "../hall/commands";
import { capital, nameOf } from "../hall/names";
import { readNotice } from "../hall/protocol";
import { CommandDialog } from "../ui/CommandDialog";

export type Kind = "ban" | "mute";

const DURATIONS = ["1 hour", "1 day", "7 days", "30 days", "forever"];

/** With no `jid`, it asks whom too. */
export function SanctionDialog({ kind, jid, onClose }: { kind: Kind; jid?: string; onClose(): void }) {
  return (
    <CommandDialog
      title={`${capital(kind)} ${jid ? nameOf(jid) : "someone"}`}
      verb={capital(kind)}
      send={(field) =>
        request([kind, jid ? `xmpp:${jid}` : field("who"), field("duration"), field("reason")].join(" ")).then(
          readNotice,
        )
      }
      onClose={onClose}
    >
      {!jid && (
        <label>
          Nick, address or domain
          <input name="who" required pattern=".*\S.*" maxLength={140} autocomplete="off" autocapitalize="none" />
        </label>
      )}
      <label>
        For how long
        <select name="duration">
          {DURATIONS.map((duration) => (
            <option key={duration} value={duration}>
              {duration === "forever" ? "Until it is lifted" : duration}
            </option>
          ))}
        </select>
      </label>
      <label>
        Reason, which they are told
        <input name="reason" maxLength={300} autocomplete="off" />
      </label>
    </CommandDialog>
  );
}
