/** The tab that lists bans and mutes, lifts them, and gives new ones. */

import { useState } from "preact/hooks";
import { command } from "../hall/commands";
import { refresh, useListing } from "../hall/listings";
import { t, tc } from "../language/text";
import { Confirm } from "../ui/Confirm";
import { Pager } from "../ui/Pager";
import { PlayerLink } from "../ui/PlayerLink";
import { When } from "../ui/When";
import { type Kind, SanctionDialog } from "./SanctionDialog";

interface Listing {
  sanctions: { kind: Kind; name: string; ends_at: number | null; reason: string | null }[];
  more: boolean;
}

export function Sanctions() {
  const [page, setPage] = useState(1);
  const [giving, setGiving] = useState<Kind>();
  const listing = useListing<Listing>(`sanctions ${page}`);
  return (
    <section class="card">
      <div class="row spread">
        <h2>{t("Bans and mutes")}</h2>
        <div class="row small">
          <button type="button" onClick={() => setGiving("mute")}>
            {t("Mute…")}
          </button>
          <button type="button" onClick={() => setGiving("ban")}>
            {t("Ban…")}
          </button>
        </div>
      </div>
      {!listing?.sanctions.length && <p class="muted">{listing ? t("Nobody is banned or muted.") : t("Loading…")}</p>}
      <ul class="entries">
        {listing?.sanctions.map(({ kind, name, ends_at: end, reason }) => (
          <li key={`${kind} ${name}`} class="with-button">
            <div>
              <p>
                <span class={kind === "ban" ? "tag bad" : "tag"}>
                  {kind === "ban" ? tc("noun", "ban") : tc("noun", "mute")}
                </span>{" "}
                {name.includes("@") ? (
                  <PlayerLink jid={name} />
                ) : (
                  <strong>{t("Everyone from {domain}", { domain: name })}</strong>
                )}
              </p>
              {reason && <bdi>{reason}</bdi>}
              <p class="muted">{end ? t("Until {time}", { time: <When at={end} /> }) : t("Until it is lifted")}</p>
            </div>
            <Confirm
              question={kind === "ban" ? t("Lift this ban?") : t("Lift this mute?")}
              yes={t("Yes, lift it")}
              onConfirm={() => command(`un${kind} xmpp:${name.includes("@") ? "" : "@"}${name}`).then(refresh)}
            >
              {t("Lift")}
            </Confirm>
          </li>
        ))}
      </ul>
      <Pager page={page} more={listing?.more} onTurn={setPage} />
      {giving && <SanctionDialog kind={giving} onClose={() => setGiving(undefined)} />}
    </section>
  );
}
