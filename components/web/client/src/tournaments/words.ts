/** A tournament's name, its points and its rounds, as the page words them. */

import { capital, formatDuration, formatMoment } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { local } from "../language/twins";
import type { Format, Summary } from "./model";

export const calledOf = (one: Pick<Summary, "name" | "title">) => one.name ?? capital(local(one, "title"));

export const countPlayers = (count: number) => tn("{count} player", "{count} players", count);

/** Points as chess players write them, such as 3½. */
export const figure = (points: number) => (points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points));

/** Half a point takes the singular. */
export const pointsOf = (points: number) =>
  tn("{points} point", "{points} points", points === 0.5 ? 1 : points, { points: figure(points) });

const LAST_ROUNDS = [
  tc("round of a knock-out", "Final"),
  tc("round of a knock-out", "Semi-finals"),
  tc("round of a knock-out", "Quarter-finals"),
];

export function roundName({ format, rounds }: Pick<Summary, "format" | "rounds">, round: number): string {
  if (!rounds) return t("Round {number}", { number: round });
  return (
    (format === "knockout" && LAST_ROUNDS[rounds - round]) || t("Round {number} of {rounds}", { number: round, rounds })
  );
}

const UNITS = [
  [604_800, "week"],
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
] as const;

/** A length of time in the largest unit of which it is a whole number. */
function measure(seconds: number) {
  const [size, unit] = UNITS.find(([size]) => seconds > 0 && seconds % size === 0) ?? ([1, "second"] as const);
  return [seconds / size, unit] as const;
}

export const writeLength = (seconds: number) => formatDuration(...measure(seconds));

/** A length of time as a command has it, which is in English. */
export function lengthInCommand(seconds: number): string {
  const [amount, unit] = measure(seconds);
  return `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}

/** By a pairing's result: how it is written, and what that means. */
export const RESULTS: Record<string, [label: string, words: string]> = {
  first: ["1–0", t("The first player won")],
  draw: ["½–½", tc("result of a game", "Drawn")],
  second: ["0–1", t("The second player won")],
  // Translators: lost without playing.
  "first-by-forfeit": ["+ −", t("The second player forfeited")],
  "second-by-forfeit": ["− +", t("The first player forfeited")],
  "double-forfeit": ["− −", t("Both forfeited")],
  // Translators: a round without an opponent.
  bye: ["1", t("Bye")],
  "half-bye": ["½", t("Half-point bye")],
  absent: ["–", t("No game")],
};

/** What a freezeout has if its organiser sets neither. */
// Translators: the length of each level of blinds. It is shorter if the time to act is set to "fast".
export const USUAL_LEVEL = t("5 min, less if fast");
// Translators: how long a poker tournament takes late entries.
export const USUAL_LATE_ENTRY = t("For 3 levels");

export const FORMATS: Record<Format, { name: string; how: string }> = {
  swiss: {
    name: tc("kind of tournament", "Swiss"),
    how: t("In each round you meet someone with about your points. Nobody goes out."),
  },
  "round-robin": {
    name: tc("kind of tournament", "Round robin"),
    how: t("Everyone plays everyone. With days for a move, it makes a league."),
  },
  knockout: {
    name: tc("kind of tournament", "Knock-out"),
    how: t("Whoever loses a match is out. A level match goes to a tie-break."),
  },
  arena: {
    name: tc("kind of tournament", "Arena"),
    how: t(
      "You are paired again as soon as you are free. A win scores 2 and a draw 1, and double after two wins in a row.",
    ),
  },
  freezeout: {
    name: tc("kind of tournament", "Freezeout"),
    how: t("All start with the same stack, and play on until one has every chip."),
  },
};

/** A Unix time in the browser's zone, which it names. */
export function writeMoment(at: number): string {
  const day = { weekday: "short", day: "numeric", month: "short", year: "numeric" } as const;
  return formatMoment(at, { ...day, hour: "numeric", minute: "2-digit", timeZoneName: "short" });
}
