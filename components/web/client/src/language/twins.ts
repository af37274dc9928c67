/** What the hall has translated itself. */

import { ENGLISH, language } from "./catalogue";

/** A value of the hall's, such as a `title`, for showing: its translated twin where it has one (docs/protocol.md). */
export function local<Holder extends object, Key extends keyof Holder & string>(holder: Holder, key: Key): Holder[Key] {
  return (holder as Record<string, Holder[Key]>)[`${key}_local`] ?? holder[key];
}

/** A path at the web service, asking for its answer in the page's language. */
export const inLanguage = (path: string) =>
  language === ENGLISH ? path : `${path}${path.includes("?") ? "&" : "?"}lang=${language}`;
