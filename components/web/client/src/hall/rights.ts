/** What the user may do in this hall. The club can keep its guests from entering, playing or talking. */

import { type Right, site } from "../site";
import { member } from "../xmpp/identity";
import { situation } from "./situation";

/** It goes by the hall's latest answer, and before the first by what the page was served with. */
export const may = (right: Right): boolean =>
  situation.value?.may.includes(right) ?? (Boolean(member) || site.guestsMay.includes(right));
