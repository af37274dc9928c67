/** Shows whose rating a refund would raise, and gives it when that is confirmed. */

import { useState } from "preact/hooks";
import { inquire, request } from "../../hall/commands";
import { useLoaded } from "../../hall/loading";
import { nameOf } from "../../hall/names";
import { readNotice } from "../../hall/protocol";
import { poolName } from "../../hall/terms";
import { capital, formatDuration, formatSigned } from "../../language/formats";
import { t } from "../../language/text";
import { Choice } from "../../ui/Choice";
import { CommandDialog } from "../../ui/CommandDialog";

interface Owed {
  refunds: { jid: string; pool: string; points: number }[];
  count: number;
}

const USUAL = "30 days";
const SPANS = [1, 7, 30, 365].map((days): [string, string] => [`${days} days`, formatDuration(days, "day")]);

export function RefundDialog({ jid, onClose }: { jid: string; onClose(): void }) {
  const [span, setSpan] = useState(USUAL);
  const words = `refund xmpp:${jid} ${span}`;
  const { data: owed, fault } = useLoaded(words, () => inquire<Owed>(words));
  const unlisted = owed ? owed.count - owed.refunds.length : 0;
  return (
    <CommandDialog
      title={t("Rating lost to {name}", { name: nameOf(jid) })}
      verb={t("Give it back")}
      send={() => request(`${words} confirm`).then(readNotice)}
      onClose={onClose}
    >
      <Choice label={t("How far back")} options={[...SPANS, ["", t("All games")]]} usual={USUAL} onChoose={setSpan} />
      {!owed && <p class="muted">{fault || t("Loading…")}</p>}
      {owed && (
        <p>{owed.count ? t("This rating would be given back. That cannot be undone.") : t("Nobody is owed any.")}</p>
      )}
      <ul class="listing">
        {owed?.refunds.map((one) => (
          <li key={`${one.jid} ${one.pool}`}>
            <div>
              <strong>{nameOf(one.jid)}</strong>
              <span>{capital(poolName(one.pool))}</span>
            </div>
            <span class="tag good">{formatSigned(one.points)}</span>
          </li>
        ))}
      </ul>
      {unlisted > 0 && <p class="muted">{t("Not listed: {number}", { number: unlisted })}</p>}
    </CommandDialog>
  );
}
