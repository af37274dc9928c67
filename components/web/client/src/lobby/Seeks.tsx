/** The open seeks of other people. The user's own are in the header. */

import { useState } from "preact/hooks";
import { type Seek, useListing } from "../hall/listings";
import { nameOf } from "../hall/names";
import { startGame } from "../hall/newGames";
import { may } from "../hall/rights";
import { sideName } from "../hall/terms";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { tellBuyIn } from "../table/chips";
import { Pager } from "../ui/Pager";
import { Press } from "../ui/Press";
import { me } from "../xmpp/link";
import { Ineligible, Unlisted } from "./Unlisted";

function Entry({ seek }: { seek: Seek }) {
  const theirs = [
    nameOf(seek.from),
    seek.rated && seek.rating,
    seek.bot && t("bot"),
    seek.side && t("takes {side}", { side: sideName(seek.side) }),
  ];
  return (
    <li>
      <div>
        <strong>{capital(local(seek, "title"))}</strong>
        <span>{[...theirs, tellBuyIn(seek.buy_in)].filter(Boolean).join(" · ")}</span>
      </div>
      {seek.eligible ? (
        <Press onPress={() => startGame(`accept ${seek.id}`)}>{tc("game", "Join")}</Press>
      ) : (
        <Ineligible />
      )}
    </li>
  );
}

export function Seeks() {
  const [page, setPage] = useState(1);
  const listing = useListing<{ seeks: Seek[]; more: boolean }>(`seeks ${page}`);
  const open = listing?.seeks.filter((seek) => seek.to === null) ?? [];
  const others = open.filter((seek) => seek.from !== me.value);
  const nobody = may("play") ? t("Nobody is waiting. Pick a game above to be the first.") : t("Nobody is waiting.");
  const none = open.length ? t("Nobody else is waiting.") : nobody;
  return (
    <section class="card">
      <h2>{tc("heading", "Open seeks")}</h2>
      {others.length ? (
        <ul class="listing">
          {others.map((seek) => (
            <Entry key={seek.id} seek={seek} />
          ))}
        </ul>
      ) : (
        <Unlisted listing={listing} page={page} none={none} />
      )}
      <Pager page={page} more={listing?.more} onTurn={setPage} />
    </section>
  );
}
