/** What the user may do in this hall. The club can keep its guests from entering, playing or talking, and ban anyone. */

import { type Right, site } from "../site";
import { member } from "../xmpp/identity";
import { situation } from "./situation";

export const isBanned = (): boolean => situation.value?.sanction?.kind === "ban";

/** Whether the user has a right, by the hall's latest answer. Before the first, the page's settings decide. */
export const may = (right: Right): boolean =>
  !(right === "play" && isBanned()) &&
  (situation.value?.may.includes(right) ?? (Boolean(member) || site.guestsMay.includes(right)));
