/** A tournament's terms, how its format works, its link and its files. */

import type { ComponentChildren } from "preact";
import { CHESS_VARIANTS } from "../chess/variants/names";
import { capital } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { local } from "../language/twins";
import { paths } from "../route";
import { sharedOrigin } from "../site";
import { chips, countChips } from "../table/chips";
import { CopyField } from "../ui/CopyField";
import { PlayerLink } from "../ui/PlayerLink";
import type { View } from "./model";
import { FORMATS, USUAL_LATE_ENTRY, USUAL_LEVEL, writeLength, writeMoment } from "./words";

function pace({ plan, format }: View): string | null {
  if (format === "arena" || format === "freezeout") return null;
  if (plan.pace === "at-once") return t("All at once");
  if (plan.pace === "word") return t("When the organiser says");
  if (plan.pace === "times" && !plan.round_every) return t("At set times");
  // Translators: {length} is such as "1 week" or "2 days", and is not inflected, so it may best follow a colon.
  if (plan.pace === "times") return t("Every {length}", { length: writeLength(plan.round_every ?? 0) });
  if (!plan.break_seconds) return t("With no break");
  // Translators: {length} is not inflected, so it may best follow a colon.
  return t("After a break of {length}", { length: writeLength(plan.break_seconds) });
}

type Term = [term: string, value: ComponentChildren];

function freezeoutTerms({ plan: { level_seconds: level, late_seconds: late }, seating }: View): Term[] {
  return [
    [t("Seats"), seating?.seats],
    [t("Starting chips"), seating && chips(seating.stack)],
    [t("Time to act"), seating && writeLength(seating.seconds)],
    [tc("level of blinds", "Levels"), level ? writeLength(level) : USUAL_LEVEL],
    [
      t("Late entry"),
      late === null ? USUAL_LATE_ENTRY : late ? writeLength(late) : tc("no break, or no late entry", "None"),
    ],
  ];
}

function termsOf(view: View): Term[] {
  const { plan, club, started_at, starts_at, ended_at } = view;
  const start = started_at ?? starts_at;
  return [
    [t("Format"), capital(local(view, "title"))],
    [t("Organiser"), <PlayerLink key="organiser" jid={view.organiser} />],
    [t("Club"), club && <a href={paths.club(club)}>{club}</a>],
    [
      started_at ? tc("fact about a tournament", "Started") : tc("fact about a tournament", "Start"),
      start && writeMoment(start),
    ],
    [tc("fact about a tournament", "Ended"), ended_at && writeMoment(ended_at)],
    [tc("fact about a tournament", "Repeats"), plan.weekly && t("Every week")],
    [t("Rounds"), pace(view)],
    [
      tc("fact about a tournament", "Matches"),
      view.format === "knockout" && tn("{count} game", "{count} games", plan.match_games),
    ],
    [t("Fee"), plan.fee && countChips(plan.fee)],
    ...(view.format === "freezeout" ? freezeoutTerms(view) : []),
    [t("Players"), plan.most_entrants && tc("players", "Up to {count}", { count: plan.most_entrants })],
    [tc("fact about a tournament", "Entry"), view.private && t("Private: only with its link")],
  ];
}

export function About({ view }: { view: View }) {
  const path = paths.tournament(view.id);
  const variant = view.game === "chess" && CHESS_VARIANTS.get(view.variant ?? "");
  return (
    <section class="card">
      <h2>{tc("a tournament", "About")}</h2>
      <dl class="terms">
        {termsOf(view)
          .filter(([, value]) => value)
          .map(([term, value]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
      {variant && <p class="muted">{variant.rules}</p>}
      <p class="muted">{FORMATS[view.format].how}</p>
      <CopyField label={t("Link to share")} link={sharedOrigin + path} />
      <div class="row fill small">
        {view.files.map((suffix) => (
          <a
            key={suffix}
            class="button"
            href={`${path}.${suffix}`}
            download
            aria-label={t("Download {format}", { format: suffix.toUpperCase() })}
          >
            {suffix.toUpperCase()}
          </a>
        ))}
      </div>
    </section>
  );
}
