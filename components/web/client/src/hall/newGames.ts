/**
 * Asks for new games, and opens a table's page when the user is seated there or its game begins. It goes by the
 * situation, so a game is not missed for a reload or a lost update.
 */

import { effect, untracked } from "@preact/signals";
import { go, paths } from "../route";
import { kept } from "../storage";
import { attends } from "../tournaments/attending";
import { me } from "../xmpp/link";
import { request } from "./commands";
import { refresh } from "./listings";
import { complain } from "./news";
import { type OwnTable, type Situation, situation } from "./situation";
import { states } from "./tables";
import { isOnScreen, isPlayingLive } from "./whereabouts";

interface Seen {
  by: string;
  /** The status of each of the user's tables. */
  tables: Record<string, OwnTable["status"]>;
  /** Whether this tab waits for a game. One that was sought from another device is left to that device. */
  waiting: boolean;
}

const seen = kept<Seen>("sessionStorage", "seen");
/** How many of this tab's requests for a game the situation may not show yet. */
let asking = 0;
let isFirstLook = true;

export const prefersRated = kept<boolean>("localStorage", "rated");

/** Sends a command that seats the user, or has them wait for a game. Rejects with a `Refusal`. */
export async function askForGame(words: string, send: (words: string) => Promise<unknown> = request): Promise<void> {
  if (!situation.peek()) await refresh(); // Or the new table could not be told from the old ones.
  asking += 1;
  try {
    await send(words);
  } finally {
    await refresh();
    asking -= 1;
  }
}

/** As `askForGame`, but the user is told of a refusal. */
export const startGame = (words: string) => askForGame(words).catch(complain);

export function followGames(): void {
  effect(() => {
    const now = situation.value;
    if (now) untracked(() => follow(now));
  });
}

function follow(now: Situation): void {
  const last = seen.get();
  const before = last?.by === me.value ? last : null;
  const hasAsked = asking > 0 || Boolean(before?.waiting);
  const cameHere = (one: OwnTable) => !isFirstLook && states.value.has(one.table);
  const isOurs = (one: OwnTable) =>
    one.tournament ? one.live && (cameHere(one) || attends(one.tournament)) : hasAsked || cameHere(one);
  // Where the list is cut short, a correspondence game may be new only to the list.
  const isNew = (one: OwnTable) =>
    before !== null && before.tables[one.table] !== one.status && (one.live || now.tables.length === now.seated);
  const begun = now.tables.filter((one) => isNew(one) && isOurs(one) && (asking > 0 || one.status === "playing"));
  const next = (asking > 0 && begun.find((one) => !one.tournament)) || begun[0];
  const open = now.tables.filter((one) => one.status === "waiting");
  // A tournament's game that begins during another stays new, and so opens when that one is over.
  const isPutOff = (one: OwnTable) => one.tournament && isNew(one) && isPlayingLive.value && !isOnScreen(one);
  seen.set({
    by: me.value,
    tables: Object.fromEntries(now.tables.filter((one) => !isPutOff(one)).map((one) => [one.table, one.status])),
    waiting: open.some(isOurs) || open.some(isOnScreen) || (now.sent.length > 0 && hasAsked),
  });
  isFirstLook = false;
  if (!next || isOnScreen(next)) return;
  // Only the user's own press for another live game takes them from one. Otherwise the header tells of the new one.
  if (!isPlayingLive.value || (asking > 0 && next.live && !next.tournament)) go(paths.table(next.table));
}
