/** Players' names and games' results, as the page words them. */

import { computed, signal } from "@preact/signals";
import { site } from "../site";
import { kept } from "../storage";
import { me } from "../xmpp/link";
import { domainOf, localOf } from "../xmpp/stanzas";
import { chosenName } from "./guestNames";
import type { Outcome } from "./protocol";

/** A guest's address, or the part before its @ if that is a browser's. */
const GUEST = new RegExp(
  `[\\w-]+@${site.guests.replaceAll(".", "\\.")}(?![\\w-]|\\.\\w)|\\bguest-[0-9a-f]{20}\\b(?!@)`,
  "g",
);

/** What the hall puts after a name that a guest has chosen. */
export const GUEST_MARK = " (guest)";

export const isGuest = (jid: string) => domainOf(jid) === site.guests;

/** What a guest is called until they choose a name. */
const nameless = (jid: string) =>
  `Guest ${localOf(jid)
    .replace(/^guest-/, "")
    .slice(0, 4)
    .toUpperCase()}`;

/** A player's name on the page. An account on another server keeps its domain, so it cannot pass for a local one. */
export function nameOf(jid: string | null | undefined): string {
  if (!jid) return "Empty seat";
  if (isGuest(jid)) return chosenName(jid) ?? nameless(jid);
  return domainOf(jid) === site.domain ? localOf(jid) : jid;
}

/** A text of the hall's, with each guest's address in it put as the page names them. */
export const withNames = (text: string) =>
  text.replace(GUEST, (found) => nameOf(`${found.split("@")[0]}@${site.guests}`));

const keptNick = kept<string>("localStorage", "nick");
const chosenNick = signal(keptNick.get() ?? "");

/** The nick that the user asks rooms for, unless they have chosen another. A room puts a guest's name in its place. */
export const usualNick = computed(() => (isGuest(me.value) ? nameless(me.value) : localOf(me.value)));
export const nick = computed(() => (isGuest(me.value) ? "" : chosenNick.value) || usualNick.value);

export function chooseNick(text: string): void {
  chosenNick.value = text.trim();
  keptNick.set(text.trim());
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const namesOf = (jids: (string | null | undefined)[]) => new Intl.ListFormat("en-GB").format(jids.map(nameOf));

export function verdict({ scores, reason }: Outcome, players: (string | null)[]): string {
  if (!scores.length) return "The game was aborted";
  if (scores.length === 1) return `Game over by ${reason}`; // With nobody to beat, a score is no win.
  const best = Math.max(...scores);
  if (scores.every((score) => score === best)) return `Draw by ${reason}`;
  const winners = players.filter((_, seat) => scores[seat] === best);
  const shared = winners.length > 1;
  if (winners.includes(me.value)) return shared ? `You share the win by ${reason}` : `You win by ${reason}`;
  return shared ? `${namesOf(winners)} share the win by ${reason}` : `${namesOf(winners)} wins by ${reason}`;
}
