/** A club's page. What is public comes from the web service, and the user's own place in it from the arbiter. */

import { useState } from "preact/hooks";
import { useListing } from "../hall/listings";
import { t, tc } from "../language/text";
import { go, here, paths } from "../route";
import { Chat } from "../ui/Chat";
import { Confirm } from "../ui/Confirm";
import { Placeholder } from "../ui/Placeholder";
import { Press } from "../ui/Press";
import { useTitle } from "../ui/title";
import { ADMISSIONS, type Club, change, countMembers, type OwnView, usePublic } from "./club";
import { Events, useEvents } from "./Events";
import { HeadToHead } from "./HeadToHead";
import { Members, Requests } from "./Members";
import { Season } from "./Season";
import { Settings } from "./Settings";

/** The way in or out. A link's code stands after the #, which a browser sends to no server. */
function JoinOrLeave({ own: { name, role, can, admission } }: { own: OwnView }) {
  const isInvited = here.value.hash.length > 1 && (role === null || role === "applicant");
  async function accept() {
    const link = `${location.origin}${paths.club(name)}${here.value.hash}`;
    if (await change(`club join ${link}`)) go(paths.club(name), { replace: true });
  }
  if (isInvited || can.includes("join")) {
    return (
      <Press class="primary" onPress={isInvited ? accept : () => change(`club join ${name}`)}>
        {isInvited || admission === "open" ? t("Join the club") : t("Ask to join")}
      </Press>
    );
  }
  if (role === "applicant") {
    return (
      <>
        {/* Translators: a leader is one of those who run a club. */}
        <span class="muted">{t("A leader will answer you.")}</span>
        <Press onPress={() => change(`club leave ${name}`)}>{tc("a request to join", "Withdraw")}</Press>
      </>
    );
  }
  if (can.includes("leave")) {
    return (
      <Confirm question={t("Leave the club?")} yes={t("Yes, leave")} onConfirm={() => change(`club leave ${name}`)}>
        {tc("a club", "Leave")}
      </Confirm>
    );
  }
  if (role === "leader") return null;
  return (
    <span class="muted">{role ? t("You were removed from this club.") : t("Ask a leader for the link to join.")}</span>
  );
}

export function ClubPage({ name }: { name: string }) {
  const own = useListing<OwnView>(`club ${name}`);
  const version = JSON.stringify([own?.size, own?.season, own?.members]);
  const events = useEvents(name);
  const progress = String(events.listing?.tournaments.map(({ id, status, round }) => `${id} ${status} ${round}`));
  const { data, fault } = usePublic<Club>(`/${name}.json`, version);
  const [managing, setManaging] = useState(false);
  useTitle(t("Club {name}", { name }));
  const club = own ?? data;
  if (!club) return <Placeholder fault={fault} />;
  const leads = Boolean(own?.can.includes("lead"));
  const appoints = Boolean(own?.can.includes("appoint"));
  return (
    <div class="club-page">
      <div class="club-head">
        <div>
          <h1>{name}</h1>
          <p class="muted">
            {club.closed_at ? t("This club is closed.") : `${countMembers(club.size)} · ${ADMISSIONS[club.admission]}`}
          </p>
        </div>
        <div class="row">
          {own && <JoinOrLeave own={own} />}
          {leads && (
            <button type="button" onClick={() => setManaging(true)}>
              {t("Invite and manage")}
            </button>
          )}
        </div>
        {club.about && (
          <p class="about">
            <bdi>{club.about}</bdi>
          </p>
        )}
      </div>
      <div class="stack">
        {leads && <Requests name={name} />}
        <Events {...events} name={name} leads={leads} />
        <Season name={name} version={progress} current={club.season} leads={leads} />
        {club.size > 1 && (
          <HeadToHead
            name={name}
            version={`${version} ${progress}`}
            members={club.members}
            isMember={Boolean(own?.room)}
          />
        )}
      </div>
      <div class="stack">
        {own?.room && <Chat jid={own.room} title={t("Club room")} />}
        {!club.closed_at && <Members name={name} version={version} leads={leads} appoints={appoints} />}
      </div>
      {managing && leads && <Settings club={club} onClose={() => setManaging(false)} />}
    </div>
  );
}
