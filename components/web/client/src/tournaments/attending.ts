/** Whether the user plays a tournament in this browser. One who plays it from a chat client is left to that. */

import { states } from "../hall/tables";
import { here, paths, placeOf } from "../route";
import { kept } from "../storage";

const MOST_KEPT = 20;
const joinedHere = kept<string[]>("localStorage", "tournaments");

export function noteJoined(id: string): void {
  joinedHere.set([id, ...(joinedHere.get() ?? []).filter((other) => other !== id)].slice(0, MOST_KEPT));
}

/** True if they joined it here, or are looking at its page or at one of its tables. */
export function attends(id: string): boolean {
  const place = placeOf(here.peek().pathname);
  const isAtItsTable = place.page === "table" && states.peek().get(place.id)?.view.tournament === id;
  const isInSight = !document.hidden && (isAtItsTable || here.peek().pathname.toLowerCase() === paths.tournament(id));
  return isInSight || Boolean(joinedHere.get()?.includes(id));
}
