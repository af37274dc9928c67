/** Turns the fields of the tournament's form into the options that a chat user would type. */

import type { Format } from "./model";

const PLACE = /^(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)\//;
const two = (count: number) => String(count).padStart(2, "0");

/** The browser's zone by a name that the hall knows: its place, or else its offset at that time. */
export function ownZone(at = new Date()): string {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const ahead = -at.getTimezoneOffset();
  if (PLACE.test(timeZone)) return timeZone;
  return ahead ? `UTC${ahead < 0 ? "-" : "+"}${Math.floor(Math.abs(ahead) / 60)}:${two(Math.abs(ahead) % 60)}` : "UTC";
}

/** A Unix time as the value of a field for a date and time. */
export function localMoment(at: number): string {
  const date = new Date(1000 * at);
  const day = `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
  return `${day}T${two(date.getHours())}:${two(date.getMinutes())}`;
}

/** The words of each option, by its name. A field that the form does not show gives none. */
export function optionsOf(form: HTMLFormElement, format: Format): Record<string, string> {
  const data = new FormData(form);
  const field = (name: string) => String(data.get(name) ?? "").trim();
  const worded = (name: string, write: (value: string) => string) => field(name) && write(field(name));
  const sizes = {
    swiss: `swiss ${field("rounds")}`,
    "round-robin": `${field("cycles")} round-robin`,
    knockout: `knockout games ${field("games")}`,
    arena: `arena ${field("minutes")}`,
    freezeout: `freezeout ${field("fee")}`,
  };
  const moment = field("moment");
  const time = moment && `on ${moment.replace("T", " at ")} zone ${ownZone(new Date(moment))}`;
  return {
    format: sizes[format],
    game: [field("game"), ...data.getAll("word")].filter(Boolean).join(" "),
    rating: field("rated") ? "rated" : "casual",
    privacy: field("private") ? "private" : "public",
    pace: field("pace").replace("LENGTH", field("length")),
    levels: field("levels"),
    late: field("late"),
    start: time || `${field("start")} zone ${ownZone()}`,
    repeat: field("weekly") ? "weekly" : "once",
    size: worded("most", (most) => `up to ${most} players`),
    club: worded("club", (club) => `club ${club}`),
    name: worded("name", (name) => `called ${name}`), // It takes all the words after it.
  };
}
