/** Logs in to the hall on each new stream, and routes incoming states, notices and presence. */

import { $pres } from "strophe.js";
import { go, here, paths } from "../route";
import { site } from "../site";
import { account, type Credentials } from "../xmpp/identity";
import { listen, me, stayConnected } from "../xmpp/link";
import { loadRoster, notePresence } from "../xmpp/roster";
import { NS, senderOf } from "../xmpp/stanzas";
import { Stream } from "../xmpp/stream";
import { actIq } from "./commands";
import { refresh, type TableListing } from "./listings";
import { isGuest } from "./names";
import { complain, tell } from "./news";
import { isArbiter, isRoom, LOGIN, PLAY, readNotice, readState, type State } from "./protocol";
import { refreshSituation, watchSituation } from "./situation";
import { keep, states } from "./tables";

/** The kinds of notice that are shown as passing messages, because no page displays them. */
const TOLD = ["declined", "expired", "undelivered", "frozen", "won", "talk"];

/** The tables at which the user sat before this stream began. Null until the hall has listed them. */
let earlier: string[] | null = null;

export function enter(): void {
  listen(hear);
  watchSituation();
  stayConnected(greet);
}

/** Switches to an account, or with null signs out. The password is tried first, so a wrong one loses no seat. */
export async function signIn(credentials: Credentials | null): Promise<void> {
  if (credentials) (await Stream.open(credentials)).close();
  account.set(credentials);
  location.reload(); // Clears all that the page learnt under the previous identity.
}

async function greet(stream: Stream): Promise<void> {
  const guest = isGuest(me.peek());
  // Below zero, this device gets none of the account's ordinary chat, which would be lost here (RFC 6121 §8.5).
  const priority = guest ? "0" : "-1";
  stream.send($pres().c("priority").t(priority));
  const info = $pres({ to: LOGIN }).c("client-info", { xmlns: NS.chesspark });
  const fields = { vender: "Tablehall", name: "Tablehall in the browser", version: site.version, os: "Web" };
  for (const [name, text] of Object.entries(fields)) info.c(name).t(text).up();
  stream.send(info);
  if (!guest) loadRoster(stream).catch(complain);
  earlier = null;
  earlier = await ownTables(stream);
}

/** The ids of the tables on all the pages of `games`, as far as the hall answers. */
async function ownTables(stream: Stream, page = 1): Promise<string[]> {
  const words = page === 1 ? "games" : `games ${page}`;
  const games = await stream.ask(actIq(PLAY, words)).then(readNotice<TableListing>, () => undefined);
  const ids = games?.data.tables.map((one) => one.table) ?? [];
  return games?.data.more ? [...ids, ...(await ownTables(stream, page + 1))] : ids;
}

function hear(stanza: Element): void {
  const sender = senderOf(stanza);
  if (stanza.localName === "presence") {
    if (!isRoom(sender)) notePresence(stanza);
  } else if (isArbiter(sender) && stanza.getAttribute("type") !== "error") {
    const [state, notice] = [readState(stanza), readNotice(stanza)];
    if (state) follow(state);
    if (notice) refresh();
    if (notice) refreshSituation();
    if (notice && TOLD.includes(notice.kind)) tell(notice.text);
  }
}

/** Keeps a state, and opens its table's page if the user has just been seated or the game has just begun. */
function follow(state: State): void {
  const before = states.peek().get(state.table);
  keep(state);
  const seated = state.seat !== null && state.status !== "finished";
  const path = paths.table(state.table);
  const news = before
    ? before.seat === null || (before.status !== "playing" && state.status === "playing")
    : earlier?.includes(state.table) === false;
  if (seated && news && here.peek().pathname !== path) go(path);
}
