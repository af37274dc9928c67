/** The fields of the tournament's form that depend on its format, and those for its start. `options.ts` reads them. */

import { useState } from "preact/hooks";
import { hallNow } from "../hall/situation";
import { t, tc, tn } from "../language/text";
import { Choice, type Option } from "../ui/Choice";
import { NumberField } from "../ui/NumberField";
import type { Format, Plan, View } from "./model";
import { localMoment, ownZone } from "./options";
import { lengthInCommand, USUAL_LATE_ENTRY, USUAL_LEVEL, writeLength } from "./words";

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const BREAKS = [0, 10, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, DAY];
const INTERVALS = [15 * MINUTE, 20 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, DAY, 7 * DAY, 14 * DAY];
const LEVELS = [MINUTE, 2 * MINUTE, 3 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 20 * MINUTE];
const LATE_ENTRIES = [0, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR];
const PACES = { break: "break LENGTH", times: "rounds every LENGTH", word: "manual rounds", "at-once": "all at once" };
const ON_MY_WORD = "on my word";

/** The lengths to choose from, with the one that is set among them. */
function lengths(usual: number[], set: number | null | undefined, before = ""): Option[] {
  const all = [...new Set([...usual, set ?? usual[0] ?? 0])].sort((one, other) => one - other);
  return all.map((seconds) => [
    before + lengthInCommand(seconds),
    seconds ? writeLength(seconds) : tc("no break, or no late entry", "None"),
  ]);
}

function Count({ label, name, usual }: { label: string; name: string; usual: number }) {
  return (
    <label>
      {label}
      <input name={name} type="number" min={1} required defaultValue={String(usual)} />
    </label>
  );
}

export function Size({ format, plan }: { format: Format; plan?: Plan }) {
  const cycles: Option[] = [
    ["single", t("Once")],
    ["double", t("Twice")],
  ];
  switch (format) {
    case "swiss":
      return <Count label={t("Rounds")} name="rounds" usual={plan?.rounds ?? 5} />;
    case "round-robin":
      return (
        <Choice
          label={t("Each pair meets")}
          name="cycles"
          options={cycles}
          usual={plan?.cycles === 2 ? "double" : ""}
        />
      );
    case "knockout":
      return <Count label={t("Games in a match")} name="games" usual={plan?.match_games ?? 1} />;
    case "arena":
      return <Count label={t("Minutes")} name="minutes" usual={plan?.minutes ?? 45} />;
    case "freezeout":
      return <NumberField label={t("Fee, in chips")} name="fee" required usual={String(plan?.fee ?? 100)} />;
  }
}

function Rounds({ format, plan }: { format: Format; plan?: Plan }) {
  const [pace, setPace] = useState(PACES[plan?.pace ?? "break"]);
  const paces: Option[] = [
    [PACES.break, t("After a break")],
    [PACES.times, t("At set times")],
    [PACES.word, t("When I say")],
    ...(format === "round-robin" ? [[PACES["at-once"], t("All at once (league)")] as const] : []),
  ];
  const [rest, every] = [plan?.break_seconds ?? 30, plan?.round_every ?? 30 * MINUTE];
  return (
    <>
      <Choice label={t("Next round")} name="pace" options={paces} usual={pace} onChoose={setPace} />
      {pace === PACES.break && (
        <Choice
          key="break"
          label={tc("between rounds", "Break")}
          name="length"
          options={lengths(BREAKS, rest)}
          usual={lengthInCommand(rest)}
        />
      )}
      {pace === PACES.times && (
        <Choice
          key="every"
          label={tc("between rounds", "Every")}
          name="length"
          options={lengths(INTERVALS, every)}
          usual={lengthInCommand(every)}
        />
      )}
    </>
  );
}

interface OptionalProps {
  label: string;
  name: string;
  words: string;
  usual: number[];
  /** What the hall chooses, in words. */
  unset: string;
  set?: number | null;
}

/** A length that the hall chooses, unless one is set. */
function Optional({ label, name, words, usual, unset, set = null }: OptionalProps) {
  const options = lengths(usual, set, words);
  if (set === null) return <Choice label={label} name={name} options={[["", unset], ...options]} />;
  return <Choice label={label} name={name} options={options} usual={words + lengthInCommand(set)} />;
}

export function Pace({ format, plan }: { format: Format; plan?: Plan }) {
  if (format === "arena") return null;
  if (format !== "freezeout") return <Rounds format={format} plan={plan} />;
  return (
    <>
      <Optional
        label={tc("level of blinds", "Levels")}
        name="levels"
        words="levels "
        usual={LEVELS}
        unset={USUAL_LEVEL}
        set={plan?.level_seconds}
      />
      <Optional
        label={t("Late entry")}
        name="late"
        words="late entry "
        usual={LATE_ENTRIES}
        unset={USUAL_LATE_ENTRY}
        set={plan?.late_seconds}
      />
    </>
  );
}

export function Start({ view }: { view?: View }) {
  const [start, setStart] = useState(view?.starts_at ? "" : ON_MY_WORD);
  const [moment] = useState(view?.starts_at ?? HOUR * Math.ceil(hallNow() / HOUR + 0.25));
  const starts: Option[] = [
    [ON_MY_WORD, t("When I say")],
    ...[2, 5, 10, 30].map(
      (minutes): Option => [`in ${minutes} minutes`, tn("In {count} minute", "In {count} minutes", minutes)],
    ),
    ["", t("At a set time")],
  ];
  return (
    <>
      <Choice label={tc("a tournament", "It begins")} name="start" options={starts} usual={start} onChoose={setStart} />
      <label>
        {tc("the limit", "Most players")}
        <input
          name="most"
          type="number"
          min={2}
          placeholder={tc("number of players", "Any")}
          required={Boolean(view?.plan.most_entrants)}
          defaultValue={String(view?.plan.most_entrants ?? "")}
        />
      </label>
      {start === "" && (
        <>
          <label class="wide">
            {t("Date and time, in {zone}", { zone: ownZone().replaceAll("_", " ") })}
            <input name="moment" type="datetime-local" required defaultValue={localMoment(moment)} />
          </label>
          <label class="check wide">
            <input name="weekly" type="checkbox" defaultChecked={view?.plan.weekly} /> {t("Every week")}
          </label>
        </>
      )}
    </>
  );
}
