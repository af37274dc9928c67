/** A tournament's terms, how its format works, its link and its files. */

import type { ComponentChildren } from "preact";
import { capital } from "../hall/names";
import { paths } from "../route";
import { sharedOrigin } from "../site";
import { chips } from "../table/chips";
import { CopyField } from "../ui/CopyField";
import { PlayerLink } from "../ui/PlayerLink";
import type { Plan, View } from "./model";
import { FORMATS, USUAL_LATE_ENTRY, USUAL_LEVEL, writeLength, writeMoment } from "./words";

function pace({ plan, format }: View): string | null {
  if (format === "arena" || format === "freezeout") return null;
  if (plan.pace === "at-once") return "All at once";
  if (plan.pace === "word") return "When the organiser says";
  if (plan.pace === "times") return plan.round_every ? `Every ${writeLength(plan.round_every)}` : "At set times";
  return plan.break_seconds ? `After a break of ${writeLength(plan.break_seconds)}` : "With no break";
}

function levelsOf({ level_seconds: level, late_seconds: late }: Plan) {
  return {
    Levels: level ? writeLength(level) : USUAL_LEVEL,
    "Late entry": late === null ? USUAL_LATE_ENTRY : late ? writeLength(late) : "None",
  };
}

function termsOf(view: View): Record<string, ComponentChildren> {
  const { plan, club, started_at, starts_at, ended_at } = view;
  const start = started_at ?? starts_at;
  return {
    Format: capital(view.title),
    Organiser: <PlayerLink jid={view.organiser} />,
    Club: club && <a href={paths.club(club)}>{club}</a>,
    [started_at ? "Started" : "Start"]: start && writeMoment(start),
    Ended: ended_at && writeMoment(ended_at),
    Repeats: plan.weekly && "Every week",
    Rounds: pace(view),
    Matches: view.format === "knockout" && `${plan.match_games} ${plan.match_games === 1 ? "game" : "games"}`,
    Fee: plan.fee && `${chips(plan.fee)} chips`,
    ...(view.format === "freezeout" && levelsOf(plan)),
    Players: plan.most_entrants && `Up to ${plan.most_entrants}`,
    Entry: view.private && "Private: only with its link",
  };
}

export function About({ view }: { view: View }) {
  const path = paths.tournament(view.id);
  return (
    <section class="card">
      <h2>About</h2>
      <dl class="terms">
        {Object.entries(termsOf(view))
          .filter(([, value]) => value)
          .map(([term, value]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
      <p class="muted">{FORMATS[view.format].how}</p>
      <CopyField label="Link to share" link={sharedOrigin + path} />
      <div class="row fill small">
        {view.files.map((suffix) => (
          <a key={suffix} class="button" href={`${path}.${suffix}`} download>
            <span class="unseen">Download </span>
            {suffix.toUpperCase()}
          </a>
        ))}
      </div>
    </section>
  );
}
