/** Signs in and out. A password is tried first, so a wrong one loses no seat, and is then exchanged for its keys. */

import { chooseNick } from "../hall/names";
import { prefersRated } from "../hall/newGames";
import { tell } from "../hall/news";
import { t } from "../language/text";
import { site } from "../site";
import { kept } from "../storage";
import { become, type Credentials, member } from "../xmpp/identity";
import { bare, domainOf } from "../xmpp/stanzas";
import { Stream } from "../xmpp/stream";

const CANNOT_STAY = t("Your server gives a browser no way to stay signed in, so that lasts only while a tab is open.");
/** What to tell the user after the reload with which a sign-in ends. */
const afterwards = kept<string>("sessionStorage", "afterwards");

interface Wishes {
  stay: boolean;
  /** Where to go. By default the page stays where it is. */
  path?: string;
  news?: string;
}

/** Whether the hall itself keeps this account, and so can change its password. */
export const isKeptHere = (jid: string) => site.members !== null && domainOf(jid) === site.domain;

export async function signIn(jid: string, typed: string, { stay, path, news }: Wishes): Promise<void> {
  const password = prepared(typed);
  const first = await tryOut({ jid, password });
  // A server that stores passwords as they are makes a new salt for each login, so its keys work only once.
  const lasts = first.keys && (isKeptHere(jid) || (await tryOut({ jid, password })).keys?.salt === first.keys.salt);
  afterwards.set(stay && !lasts ? CANNOT_STAY : (news ?? null));
  if (path) history.replaceState(null, "", path);
  switchTo({ jid: first.jid, password: (lasts && first.keys) || password }, stay);
}

export function signOut(): void {
  switchTo(null, false);
}

export function tellOfSignIn(): void {
  const news = afterwards.get();
  if (!news) return;
  afterwards.set(null);
  tell(news);
}

function switchTo(credentials: Credentials | null, stay: boolean): void {
  if (credentials?.jid !== member) {
    chooseNick("");
    prefersRated.set(null);
  }
  become(credentials, stay);
}

async function tryOut(credentials: Credentials) {
  const stream = await Stream.open(credentials);
  const found = { jid: bare(stream.jid), keys: stream.keys };
  stream.close();
  return found;
}

/** The mappings of SASLprep (RFC 4013 §2.1 and §2.2), which Strophe leaves out. The server refuses what it forbids. */
function prepared(password: string): string {
  return password
    .replace(/[\u00ad\u1806\u200b-\u200d\u2060\ufeff]|\u034f|[\u180b-\u180d]|[\ufe00-\ufe0f]/g, "")
    .replace(/[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g, " ")
    .normalize("NFKC");
}
