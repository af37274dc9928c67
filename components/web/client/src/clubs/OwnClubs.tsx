/** The user's clubs, with what is next in each, and who waits for their answer. */

import { inquire } from "../hall/commands";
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

function Next({ role, next }: Entry) {
  if (role === "applicant") return <span>You have asked to join</span>;
  if (!next) return <span>No tournament is planned</span>;
  return (
    <span>
      {next.status === "playing" ? "Now" : "Next"}: <bdi>{calledOf(next)}</bdi>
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
        <h2>{data?.clubs.length ? "Your clubs" : "Clubs"}</h2>
        {inLobby && <a href={paths.clubs}>Find or found a club</a>}
      </div>
      {Boolean(data?.clubs.length) && (
        <ul class="listing">
          {data?.clubs.map((club) => (
            <li key={club.name}>
              <div>
                <a href={paths.club(club.name)}>{club.name}</a>
                <Next {...club} />
              </div>
              {Boolean(club.applicants) && <span class="tag good">{club.applicants} waiting</span>}
              {club.role === "leader" && <span class="tag">leader</span>}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
