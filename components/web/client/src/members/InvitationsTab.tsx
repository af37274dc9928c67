/** The administrators' tab in which invitations are made, listed and revoked. */

import { useState } from "preact/hooks";
import { command, inquire } from "../hall/commands";
import { refresh, useListing } from "../hall/listings";
import { capital, nameOf } from "../hall/names";
import { complain } from "../hall/news";
import { site } from "../site";
import { Confirm } from "../ui/Confirm";
import { type Fields, submitted } from "../ui/form";
import { Pager } from "../ui/Pager";
import { useOnce } from "../ui/Press";
import { When } from "../ui/When";
import { admission } from "./Admission";
import { type MadeLink, NewLink } from "./NewLink";

const SPANS = ["1 hour", "1 day", "7 days", "30 days", "90 days"];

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
        <h2>Invite members</h2>
        {site.signup !== "off" ? <Invite onMade={setMade} /> : <p>{admission()}</p>}
        {made && !isDead && <NewLink link={made} />}
      </section>
      <section class="card">
        <h2>Links</h2>
        {!listing?.links.length && <p class="muted">{listing ? "None yet." : "Loading…"}</p>}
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
        People
        <input name="people" type="number" min={1} required defaultValue="1" />
      </label>
      <label>
        Works for
        <select name="span">
          {SPANS.map((span) => (
            <option key={span} selected={span === "7 days"}>
              {span}
            </option>
          ))}
        </select>
      </label>
      <label class="wide">
        For whom (a note for administrators)
        <input name="note" autocomplete="off" placeholder="the Tuesday class" />
      </label>
      <button type="submit" class="primary wide" aria-disabled={busy}>
        Make the link
      </button>
    </form>
  );
}

function Entry({ link }: { link: Link }) {
  const { id, state, account } = link;
  const unnamed = link.purpose === "admin" ? "For an administrator" : "Invitation";
  const title = account ? `New password for ${nameOf(account)}` : link.note ? `For ${link.note}` : unnamed;
  return (
    <li>
      <div class="row spread wrap">
        <strong>{title}</strong>
        {state === "open" ? (
          <Confirm
            question="Stop this link working?"
            yes="Yes, revoke"
            onConfirm={() => command(`revoke ${id}`).then(refresh)}
          >
            Revoke
          </Confirm>
        ) : (
          <span class="tag">{capital(state)}</span>
        )}
      </div>
      <p class="muted">
        {id} · by {link.made_by ? nameOf(link.made_by) : "the operator"}
        {!account && ` · ${link.uses} of ${link.most_uses} joined`}
        {state === "open" && (
          <>
            {" "}
            · until <When at={link.expires_at} />
          </>
        )}
      </p>
    </li>
  );
}
