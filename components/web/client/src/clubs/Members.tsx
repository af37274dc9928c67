/** A club's people: its members, and for its leaders those who ask to join or were removed. */

import { useState } from "preact/hooks";
import { useListing } from "../hall/listings";
import { nameOf } from "../hall/names";
import { t, tc } from "../language/text";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { Pager } from "../ui/Pager";
import { PlayerLink } from "../ui/PlayerLink";
import { Press } from "../ui/Press";
import { type Club, change, type Person, usePublic } from "./club";

function MemberDialog({ name, member: { jid, role }, onClose }: { name: string; member: Person; onClose(): void }) {
  const order = (verb: string) => () => change(`club ${verb} ${name} ${jid}`).then(onClose);
  return (
    <Dialog title={nameOf(jid)} onClose={onClose}>
      <p class="muted">{jid}</p>
      {role === "leader" ? (
        <Confirm
          question={tc("one member of a club", "They stay a member, and stop leading.")}
          yes={t("Yes, stop")}
          onConfirm={order("demote")}
        >
          {t("Make a plain member")}
        </Confirm>
      ) : (
        <>
          <Confirm
            question={t("A leader can do all that you can.")}
            yes={t("Yes, make a leader")}
            onConfirm={order("promote")}
          >
            {t("Make a leader")}
          </Confirm>
          <Confirm
            class="danger"
            question={tc("one member of a club", "They cannot join again until a leader lets them.")}
            yes={t("Yes, remove")}
            onConfirm={order("remove")}
          >
            {t("Remove from the club")}
          </Confirm>
        </>
      )}
    </Dialog>
  );
}

interface Props {
  name: string;
  /** The list is loaded again when this changes. */
  version: string;
  leads: boolean;
  /** Whether the user can make a leader as an administrator. */
  appoints: boolean;
}

export function Members({ name, version, leads, appoints }: Props) {
  const [page, setPage] = useState(1);
  const [chosen, setChosen] = useState<Person | null>(null);
  const { data, fault } = usePublic<Club>(`/${name}.json?page=${page}`, version);
  return (
    <section class="card">
      <h2>{t("Members")}</h2>
      {!data && <p class="muted">{fault || t("Loading…")}</p>}
      <ul class="listing">
        {data?.members.map((member) => (
          <li key={member.jid}>
            <div>
              <PlayerLink jid={member.jid} />
            </div>
            {member.role === "leader" && <span class="tag">{tc("of a club", "leader")}</span>}
            {leads && (
              <button
                type="button"
                aria-label={t("Manage {name}", { name: nameOf(member.jid) })}
                onClick={() => setChosen(member)}
              >
                {t("Manage")}
              </button>
            )}
            {appoints && !leads && member.role === "member" && (
              <Confirm
                question={t("Make {name} a leader?", { name: nameOf(member.jid) })}
                yes={t("Yes, appoint")}
                onConfirm={() => change(`appoint leader ${name} ${member.jid}`)}
              >
                {t("Appoint")}
              </Confirm>
            )}
          </li>
        ))}
      </ul>
      <Pager page={page} more={data?.more} onTurn={setPage} />
      {chosen && leads && <MemberDialog name={name} member={chosen} onClose={() => setChosen(null)} />}
    </section>
  );
}

export function Requests({ name }: { name: string }) {
  const [page, setPage] = useState(1);
  const found = useListing<{ people: Person[]; more: boolean }>(`club requests ${name} ${page}`);
  if (page === 1 && !found?.people.length) return null;
  return (
    <section class="card">
      <h2>{t("Requests and removals")}</h2>
      <ul class="listing">
        {found?.people.map(({ jid, role }) => (
          <li key={jid}>
            <div>
              <PlayerLink jid={jid} />
              <span>{role === "removed" ? t("Removed, and kept out") : t("{name} asks to join", { name: jid })}</span>
            </div>
            <Press
              class={role === "removed" ? undefined : "primary"}
              onPress={() => change(`club approve ${name} ${jid}`)}
            >
              {role === "removed" ? t("Allow back") : t("Approve")}
            </Press>
            {role === "applicant" && (
              <Press onPress={() => change(`club decline ${name} ${jid}`)}>{t("Decline")}</Press>
            )}
          </li>
        ))}
      </ul>
      <Pager page={page} more={found?.more} onTurn={setPage} />
    </section>
  );
}
