/** The open seeks, after the user's own seeks and challenges. */

import { useState } from "preact/hooks";
import { command } from "../hall/commands";
import { refresh, type Seek, useListing } from "../hall/listings";
import { capital, nameOf } from "../hall/names";
import { Pager } from "../ui/Pager";
import { me } from "../xmpp/link";

function Entry({ seek }: { seek: Seek }) {
  const own = seek.from === me.value;
  const theirs = [nameOf(seek.from), seek.rated && seek.rating, seek.bot && "bot", seek.side && `takes ${seek.side}`];
  return (
    <li class={own ? "own" : undefined}>
      <div>
        <strong>{capital(seek.title)}</strong>
        <span>
          {own ? `Waiting for ${seek.to ? nameOf(seek.to) : "an opponent"}…` : theirs.filter(Boolean).join(" · ")}
        </span>
      </div>
      <button type="button" onClick={() => command(`${own ? "cancel" : "accept"} ${seek.id}`).then(refresh)}>
        {own ? "Cancel" : "Join"}
      </button>
    </li>
  );
}

export function Seeks() {
  const [page, setPage] = useState(1);
  const listing = useListing<{ seeks: Seek[]; more: boolean }>(`seeks ${page}`);
  const seeks = listing?.seeks.filter((seek) => seek.to !== me.value) ?? [];
  return (
    <section class="card">
      <h2>Open seeks</h2>
      {seeks.length ? (
        <ul class="listing">
          {seeks.map((seek) => (
            <Entry key={seek.id} seek={seek} />
          ))}
        </ul>
      ) : (
        <p class="muted">Nobody is waiting. Pick a game above to be the first.</p>
      )}
      <Pager page={page} more={listing?.more} onTurn={setPage} />
    </section>
  );
}
