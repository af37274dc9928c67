/** Logs in to the hall on each new stream, and routes incoming states, notices and presence. */

import { $pres } from "strophe.js";
import { type EndedNight, noteEndedNight } from "../home/night";
import { local } from "../language/twins";
import { site } from "../site";
import { shareAccount } from "../xmpp/identity";
import { listen, me, stayConnected } from "../xmpp/link";
import { loadRoster, notePresence } from "../xmpp/roster";
import { NS, senderOf } from "../xmpp/stanzas";
import type { Stream } from "../xmpp/stream";
import { onUpdateInResult } from "./commands";
import { tellEndings } from "./endings";
import { refresh } from "./listings";
import { isGuest } from "./names";
import { followGames } from "./newGames";
import { complain, tell } from "./news";
import { isArbiter, isRoom, LOGIN, readNotice, readState, type State } from "./protocol";
import { changesSituation, watchSituation } from "./situation";
import { keep } from "./tables";

/** The kinds of notice that are shown as passing messages, because no page displays them. */
const TOLD = ["unnamed", "declined", "expired", "undelivered", "frozen", "won", "talk", "reported", "rating-refunded"];
/** As `TOLD`, of a tournament. */
const TOLD_OF_TOURNAMENTS = [
  ...["reminder", "bye", "withdrawn", "eliminated", "refund", "last-call", "bell", "player-removed"],
  ...["corrected", "tournament-changed", "tournament-paused", "tournament-ended", "tournament-fault"],
  ...["freezeout", "over-guests-limit"],
];
const TOLD_OF_CLUBS = ["club-request", "club-news", "club-tournament"];

export function enter(): void {
  listen(hear);
  onUpdateInResult(takeState);
  shareAccount();
  watchSituation();
  followGames();
  tellEndings();
  stayConnected(greet);
}

function greet(stream: Stream): void {
  const guest = isGuest(me.peek());
  // Below zero, this device gets none of the account's ordinary chat, which would be lost here (RFC 6121 §8.5).
  const priority = guest ? "0" : "-1";
  stream.send($pres().c("priority").t(priority));
  const info = $pres({ to: LOGIN }).c("client-info", { xmlns: NS.chesspark });
  // biome-ignore lint/plugin: for the operator, and not shown
  const fields = { vender: "Tablehall", name: "Tablehall in the browser", version: site.version, os: "Web" };
  for (const [name, text] of Object.entries(fields)) info.c(name).t(text).up();
  stream.send(info);
  if (!guest) loadRoster(stream).catch(complain);
}

function takeState(state: State): void {
  if (changesSituation(state)) refresh();
  keep(state);
}

function hear(stanza: Element): void {
  const sender = senderOf(stanza);
  if (stanza.localName === "presence") {
    if (!isRoom(sender)) notePresence(stanza);
  } else if (isArbiter(sender) && stanza.getAttribute("type") !== "error") {
    const [state, notice] = [readState(stanza), readNotice(stanza)];
    if (notice) refresh();
    if (state) takeState(state);
    if (notice && [...TOLD, ...TOLD_OF_TOURNAMENTS, ...TOLD_OF_CLUBS].includes(notice.kind)) tell(notice.text);
    if (notice?.kind === "night") {
      const night = notice.data as EndedNight;
      noteEndedNight({ table: night.table, title: local(night, "title"), to: me.peek() });
    }
  }
}
