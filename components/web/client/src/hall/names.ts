/** Players' names and nicks, as the page shows them. */

import { computed, signal } from "@preact/signals";
import { formatList } from "../language/formats";
import { t, tc } from "../language/text";
import { site } from "../site";
import { kept } from "../storage";
import { me } from "../xmpp/link";
import { domainOf, localOf } from "../xmpp/stanzas";
import { chosenName } from "./guestNames";

/** A guest's address, or the part before its @ if that is a browser's. */
const GUEST = new RegExp(
  `[\\w-]+@${site.guests.replaceAll(".", "\\.")}(?![\\w-]|\\.\\w)|\\bguest-[0-9a-f]{20}\\b(?!@)`,
  "g",
);

/** What the hall puts after a name that a guest has chosen, and before the letters of one who has chosen none. */
// biome-ignore lint/plugin: the hall's own words, which `localName` translates
const [MARK, NAMELESS] = [" (guest)", "Guest "];
export const GUEST_MARK = ` (${tc("after a name", "guest")})`;
const LOCAL_NAMELESS = `${tc("before a number", "Guest")} `;

/** A name or a nick as the hall writes it, with its word for a guest in the reader's language. */
export function localName(name: string): string {
  if (name.endsWith(MARK)) return name.slice(0, -MARK.length) + GUEST_MARK;
  return isNameless(name, NAMELESS) ? LOCAL_NAMELESS + name.slice(NAMELESS.length) : name;
}

/** A name that was typed as the page shows it, as one word that the hall finds: "Mia K (guest)" is "MiaK". */
export function typedName(typed: string): string {
  const name = isNameless(typed, LOCAL_NAMELESS) ? NAMELESS + typed.slice(LOCAL_NAMELESS.length) : typed;
  return name.replace(/\(.*\)|\s/g, "");
}

const isNameless = (name: string, word: string) =>
  name.startsWith(word) && /^[\dA-Z_-]{4}( \d+)?$/.test(name.slice(word.length));

export const isGuest = (jid: string) => domainOf(jid) === site.guests;

/** What a guest is called until they choose a name. */
const nameless = (jid: string) =>
  NAMELESS +
  localOf(jid)
    .replace(/^guest-/, "")
    .slice(0, 4)
    .toUpperCase();

/** A player's name on the page. An account on another server keeps its domain, so it cannot pass for a local one. */
export function nameOf(jid: string | null | undefined): string {
  if (!jid) return t("Empty seat");
  if (isGuest(jid)) return localName(chosenName(jid) ?? nameless(jid));
  return domainOf(jid) === site.domain ? localOf(jid) : jid;
}

/** A text of the hall's, with each guest in it put as the page names them. */
export const withNames = (text: string) =>
  text.replace(GUEST, (found) => nameOf(`${found.split("@")[0]}@${site.guests}`)).replaceAll(MARK, GUEST_MARK);

const keptNick = kept<string>("localStorage", "nick");
const chosenNick = signal(keptNick.get() ?? "");

/** The nick that the user asks rooms for, unless they have chosen another. A room puts a guest's name in its place. */
export const usualNick = computed(() => (isGuest(me.value) ? nameless(me.value) : localOf(me.value)));
export const nick = computed(() => (isGuest(me.value) ? "" : chosenNick.value) || usualNick.value);

export function chooseNick(text: string): void {
  chosenNick.value = text.trim();
  keptNick.set(text.trim());
}

export const namesOf = (jids: (string | null | undefined)[]) => formatList(jids.map(nameOf));
