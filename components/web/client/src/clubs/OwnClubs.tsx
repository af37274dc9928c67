/** The user's clubs, with what is next in each, and who waits for their answer. */

import { inquire } from "../hall/commands";
import { t, tc, tn } from "../language/text";
import { paths } from "../route";
import type { Summary } from "../tournaments/model";
import { calledOf } from "../tournaments/words";
import { When } from "../ui/When";
import { me } from "../xmpp/link";
import { type Role, useCurrent } from "./club";

interface Entry {
  name: string;
  role: Role;
  applicants: number | null;
  next: Summary | null;
}

// Translators: people who have asked to join a club.
const countWaiting = (applicants: number) => tn("{count} waiting", "{count} waiting", applicants);

function Next({ role, next }: Entry) {
  if (role === "applicant") return <span>{t("You have asked to join")}</span>;
  if (!next) return <span>{t("No tournament is planned")}</span>;
  const name = <bdi>{calledOf(next)}</bdi>;
  return (
    <span>
      {next.status === "playing"
        ? tc("tournament", "Now: {name}", { name })
        : tc("tournament", "Next: {name}", { name })}
      {next.status === "waiting" && next.starts_at && (
        <>
          {" "}
          · <When at={next.starts_at} />
        </>
      )}
    </span>
  );
}

/** In the lobby it also leads to the other clubs. Elsewhere it is left out if the user has none. */
export function OwnClubs({ inLobby = false }) {
  const { data } = useCurrent(me.value || null, () => inquire<{ clubs: Entry[] }>("my clubs"));
  if (!inLobby && !data?.clubs.length) return null;
  return (
    <section class="card wide">
      <div class="row spread">
        <h2>{data?.clubs.length ? t("Your clubs") : t("Clubs")}</h2>
        {inLobby && <a href={paths.clubs}>{t("Find or found a club")}</a>}
      </div>
      {Boolean(data?.clubs.length) && (
        <ul class="listing">
          {data?.clubs.map((club) => (
            <li key={club.name}>
              <div>
                <a href={paths.club(club.name)}>{club.name}</a>
                <Next {...club} />
              </div>
              {Boolean(club.applicants) && <span class="tag good">{countWaiting(club.applicants ?? 0)}</span>}
              {club.role === "leader" && <span class="tag">{tc("of a club", "leader")}</span>}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
