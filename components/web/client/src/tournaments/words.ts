/** A tournament's name, its points and its rounds, as the page words them. */

import { capital } from "../hall/names";
import type { Format, Summary } from "./model";

export const calledOf = ({ name, title }: Pick<Summary, "name" | "title">) => name ?? capital(title);

export const counted = (count: number, one: string) => `${count.toLocaleString("en")} ${one}${count === 1 ? "" : "s"}`;

/** Points as chess players write them, such as 3½. */
export const figure = (points: number) => (points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points));

export const pointsOf = (points: number) => `${figure(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

export function roundName({ format, rounds }: Pick<Summary, "format" | "rounds">, round: number): string {
  if (!rounds) return `Round ${round}`;
  return (format === "knockout" && LAST_ROUNDS[rounds - round]) || `Round ${round} of ${rounds}`;
}

const UNITS = [
  [604_800, "week"],
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
] as const;

/** A length of time in the largest unit of which it is a whole number. The hall reads it too. */
export function writeLength(seconds: number): string {
  const [size, unit] = UNITS.find(([size]) => seconds > 0 && seconds % size === 0) ?? [1, "second"];
  return `${seconds / size} ${unit}${seconds === size ? "" : "s"}`;
}

/** Where a tournament stands, and the Unix time that the words lead up to, if they do. */
export function stageOf(one: Summary): [words: string, until?: number] {
  if (one.status === "finished") return [one.cancelled ? "Called off" : "Finished"];
  if (one.paused) return ["Paused by the organiser"];
  if (one.status === "waiting")
    return one.starts_at ? ["Starts in", one.starts_at] : ["Starts when the organiser says"];
  if (one.format === "arena" && one.due_at) return ["Ends in", one.due_at];
  if (one.in_break) {
    const next = roundName(one, one.round + 1);
    return one.due_at ? [`${next} in`, one.due_at] : [`${next} when the organiser says`];
  }
  return [one.rounds && one.round && !one.at_once ? roundName(one, one.round) : "In play"];
}

/** By a pairing's result: how it is written, and what that means. */
export const RESULTS: Record<string, [label: string, words: string]> = {
  first: ["1–0", "The first player won"],
  draw: ["½–½", "Drawn"],
  second: ["0–1", "The second player won"],
  "first-by-forfeit": ["+ −", "The second player forfeited"],
  "second-by-forfeit": ["− +", "The first player forfeited"],
  "double-forfeit": ["− −", "Both forfeited"],
  bye: ["1", "Bye"],
  "half-bye": ["½", "Half-point bye"],
  absent: ["–", "No game"],
};

/** What a freezeout has if its organiser sets neither. */
export const [USUAL_LEVEL, USUAL_LATE_ENTRY] = ["5 min, less if fast", "For 3 levels"];

export const FORMATS: Record<Format, { name: string; how: string }> = {
  swiss: { name: "Swiss", how: "In each round you meet someone with about your points. Nobody goes out." },
  "round-robin": { name: "Round robin", how: "Everyone plays everyone. With days for a move, it makes a league." },
  knockout: { name: "Knock-out", how: "Whoever loses a match is out. A level match goes to a tie-break." },
  arena: {
    name: "Arena",
    how: "You are paired again as soon as you are free. A win scores 2 and a draw 1, and double after two wins in a row.",
  },
  freezeout: { name: "Freezeout", how: "All start with the same stack, and play on until one has every chip." },
};

/** A Unix time in the browser's zone, which it names. */
export function writeMoment(at: number): string {
  const day = { weekday: "short", day: "numeric", month: "short", year: "numeric" } as const;
  return new Date(1000 * at).toLocaleString(undefined, {
    ...day,
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}
