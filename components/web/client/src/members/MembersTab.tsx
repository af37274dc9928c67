/** The administrators' tab that lists the members, with what can be done about each. */

import { useState } from "preact/hooks";
import { SanctionDialog } from "../admin/SanctionDialog";
import { command, inquire } from "../hall/commands";
import { refresh, useListing } from "../hall/listings";
import { complain } from "../hall/news";
import { t, tc } from "../language/text";
import { Confirm } from "../ui/Confirm";
import { submitted } from "../ui/form";
import { Pager } from "../ui/Pager";
import { PlayerLink } from "../ui/PlayerLink";
import { Press } from "../ui/Press";
import { When } from "../ui/When";
import { type MadeLink, NewLink } from "./NewLink";

interface Member {
  jid: string;
  /** Null, as is `seen_at`, for an account that has not been in. */
  joined_at: number | null;
  seen_at: number | null;
  /** The invitation by which they came. */
  link: string | null;
  /** Whether the hall keeps their account. */
  account: boolean;
  removed: boolean;
  online: boolean;
  admin: boolean;
  banned: boolean;
}

export function MembersTab() {
  const [{ part, page }, setQuery] = useState({ part: "", page: 1 });
  const listing = useListing<{ members: Member[]; more: boolean }>(`members *${part} ${page}`);
  return (
    <section class="card">
      <h2>{t("Members")}</h2>
      <form class="row" onSubmit={submitted((field) => setQuery({ part: field("part").replace(/\s/g, ""), page: 1 }))}>
        <label class="grow">
          {t("Part of a name or an address")}
          <input name="part" type="search" autocomplete="off" autocapitalize="none" />
        </label>
        <button type="submit" class="end">
          {t("Find")}
        </button>
      </form>
      {!listing?.members.length && <p class="muted">{listing ? t("Nobody is found.") : t("Loading…")}</p>}
      <ul class="entries">
        {listing?.members.map((member) => (
          <Entry key={member.jid} member={member} />
        ))}
      </ul>
      <Pager page={page} more={listing?.more} onTurn={(page) => setQuery({ part, page })} />
    </section>
  );
}

function Entry({ member }: { member: Member }) {
  const { jid, joined_at, seen_at } = member;
  const [link, setLink] = useState<MadeLink>();
  const [banning, setBanning] = useState(false);
  const run = (words: string) => command(words).then(refresh);
  return (
    <li>
      <div class="row wrap">
        <PlayerLink jid={jid} />
        {member.admin && <span class="tag good">{t("Administrator")}</span>}
        {member.banned && <span class="tag bad">{t("Banned")}</span>}
        {member.removed && <span class="tag">{t("Account removed")}</span>}
      </div>
      {joined_at && seen_at ? (
        <p class="muted">
          {member.link
            ? t("Joined {time}, by the link {link}", { time: <When at={joined_at} />, link: member.link })
            : t("Joined {time}", { time: <When at={joined_at} /> })}
          {" · "}
          {member.online ? t("Online") : t("Last seen {time}", { time: <When at={seen_at} /> })}
        </p>
      ) : (
        <p class="muted">{t("Has an account, and has not been in")}</p>
      )}
      {!member.admin && (
        <div class="row wrap deeds">
          {member.account && (
            <Press onPress={() => inquire<MadeLink>(`reset password ${jid}`).then(setLink, complain)}>
              {tc("a link that resets a password", "Reset link")}
            </Press>
          )}
          {member.banned ? (
            <Press onPress={() => run(`unban xmpp:${jid}`)}>{t("Lift the ban")}</Press>
          ) : (
            <button type="button" onClick={() => setBanning(true)}>
              {t("Ban…")}
            </button>
          )}
          {member.account && (
            <Confirm
              question={t("Delete the account {address} for good? Its games and ratings stay.", { address: jid })}
              yes={t("Yes, remove")}
              onConfirm={() => run(`remove account ${jid} for good`)}
            >
              {t("Remove")}
            </Confirm>
          )}
        </div>
      )}
      {link && member.account && <NewLink link={link} />}
      {banning && <SanctionDialog kind="ban" jid={jid} onClose={() => setBanning(false)} />}
    </li>
  );
}
