/** The administrators' tab in which invitations are made, listed and revoked. */

import { useState } from "preact/hooks";
import { command, inquire } from "../hall/commands";
import { refresh, useListing } from "../hall/listings";
import { nameOf } from "../hall/names";
import { complain } from "../hall/news";
import { formatDuration } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { site } from "../site";
import { Choice, SPANS } from "../ui/Choice";
import { Confirm } from "../ui/Confirm";
import { type Fields, submitted } from "../ui/form";
import { Pager } from "../ui/Pager";
import { useOnce } from "../ui/Press";
import { When } from "../ui/When";
import { admission } from "./Admission";
import { type MadeLink, NewLink } from "./NewLink";

const STATES = { used: tc("link", "Used"), expired: tc("link", "Expired"), revoked: tc("link", "Revoked") };

interface Link {
  id: string;
  purpose: "member" | "admin" | "reset";
  state: "open" | "used" | "expired" | "revoked";
  made_by: string | null;
  expires_at: number;
  uses: number;
  most_uses: number;
  note: string | null;
  account: string | null;
}

export function InvitationsTab() {
  const [page, setPage] = useState(1);
  const [made, setMade] = useState<MadeLink>();
  const listing = useListing<{ links: Link[]; more: boolean }>(`invitations ${page}`);
  const isDead = listing?.links.some(({ id, state }) => id === made?.id && state !== "open");
  return (
    <>
      <section class="card">
        <h2>{t("Invite members")}</h2>
        {site.signup !== "off" ? <Invite onMade={setMade} /> : <p>{admission()}</p>}
        {made && !isDead && <NewLink link={made} />}
      </section>
      <section class="card">
        <h2>{t("Links")}</h2>
        {!listing?.links.length && <p class="muted">{listing ? t("None yet.") : t("Loading…")}</p>}
        <ul class="entries">
          {listing?.links.map((link) => (
            <Entry key={link.id} link={link} />
          ))}
        </ul>
        <Pager page={page} more={listing?.more} onTurn={setPage} />
      </section>
    </>
  );
}

function Invite({ onMade }: { onMade(link: MadeLink): void }) {
  const [busy, once] = useOnce();
  async function invite(field: Fields) {
    const note = field("note").trim();
    const words = `new invitation ${Number(field("people"))} people ${field("span")} ${note && `for ${note}`}`;
    await inquire<MadeLink>(words).then(onMade, complain);
    await refresh();
  }
  return (
    <form class="fields" onSubmit={submitted((field) => once(() => invite(field)))}>
      <label>
        {tc("how many", "People")}
        <input name="people" type="number" min={1} required defaultValue="1" />
      </label>
      <Choice
        label={tc("link", "Works for")}
        name="span"
        options={[...SPANS, ["90 days", formatDuration(90, "day")]]}
        usual="7 days"
      />
      <label class="wide">
        {t("For whom (a note for administrators)")}
        <input name="note" autocomplete="off" placeholder={t("the Tuesday class")} />
      </label>
      <button type="submit" class="primary wide" aria-disabled={busy}>
        {t("Make the link")}
      </button>
    </form>
  );
}

function Entry({ link }: { link: Link }) {
  const { id, state, account } = link;
  const unnamed = link.purpose === "admin" ? t("For an administrator") : t("Invitation");
  const title = account
    ? t("New password for {name}", { name: nameOf(account) })
    : link.note
      ? t("For {whom}", { whom: link.note })
      : unnamed;
  return (
    <li>
      <div class="row spread wrap">
        <strong>{title}</strong>
        {state === "open" ? (
          <Confirm
            question={t("Stop this link working?")}
            yes={t("Yes, revoke")}
            onConfirm={() => command(`revoke ${id}`).then(refresh)}
          >
            {t("Revoke")}
          </Confirm>
        ) : (
          <span class="tag">{STATES[state]}</span>
        )}
      </div>
      <p class="muted">
        {id} · {link.made_by ? t("by {name}", { name: nameOf(link.made_by) }) : t("by the operator")}
        {!account &&
          ` · ${tn("{count} of {most} joined", "{count} of {most} joined", link.uses, { most: link.most_uses })}`}
        {state === "open" && <> · {t("until {time}", { time: <When at={link.expires_at} /> })}</>}
      </p>
    </li>
  );
}
