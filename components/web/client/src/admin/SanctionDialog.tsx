/** Asks how long a ban or a mute is to last, and why. */

import { request } from "../hall/commands";
import { nameOf } from "../hall/names";
import { readNotice } from "../hall/protocol";
import { t, tc } from "../language/text";
import { Choice, SPANS } from "../ui/Choice";
import { CommandDialog } from "../ui/CommandDialog";

export type Kind = "ban" | "mute";

const WORDS = {
  ban: { verb: tc("verb", "Ban"), anyone: t("Ban someone"), title: (name: string) => t("Ban {name}", { name }) },
  mute: { verb: tc("verb", "Mute"), anyone: t("Mute someone"), title: (name: string) => t("Mute {name}", { name }) },
};

/** With no `jid`, it asks whom too. */
export function SanctionDialog({ kind, jid, onClose }: { kind: Kind; jid?: string; onClose(): void }) {
  return (
    <CommandDialog
      title={jid ? WORDS[kind].title(nameOf(jid)) : WORDS[kind].anyone}
      verb={WORDS[kind].verb}
      send={(field) =>
        request([kind, jid ? `xmpp:${jid}` : field("who"), field("duration"), field("reason")].join(" ")).then(
          readNotice,
        )
      }
      onClose={onClose}
    >
      {!jid && (
        <label>
          {t("Nick, address or domain")}
          <input name="who" required pattern=".*\S.*" maxLength={140} autocomplete="off" autocapitalize="none" />
        </label>
      )}
      <Choice label={t("For how long")} name="duration" options={[...SPANS, ["forever", t("Until it is lifted")]]} />
      <label>
        {t("Reason, which they are told")}
        <input name="reason" maxLength={300} autocomplete="off" />
      </label>
    </CommandDialog>
  );
}
