/**
 * Where the user is in the hall: their chips, their tables, what they wait for and who waits for them. It is one answer,
 * to `my status`, which also shows whether the hall is there.
 */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Right } from "../site";
import type { Facts } from "../tournaments/model";
import { ask, stream } from "../xmpp/link";
import { isPassing } from "../xmpp/stanzas";
import { actIq } from "./commands";
import { noteNames } from "./guestNames";
import { myTurn, PLAY, readNotice, type State } from "./protocol";
import { states } from "./tables";

const POLL_MS = 4000;
/** While the hall is away, or a game may begin at any moment. */
const EAGER_POLL_MS = 2000;
/** An answer that takes longer counts as an outage until it comes. */
const SLOW_MS = 4000;

/** A challenge, or a seek if it is `to` nobody. */
export interface Challenge {
  id: string;
  from: string;
  to: string | null;
  title: string;
  rating: number;
  rated: boolean;
  bot: boolean;
  side: string | null;
  buy_in?: number;
  /** The open table to which it invites. */
  table?: string;
}

/** An unfinished table at which the user sits. */
export interface OwnTable {
  table: string;
  game: string;
  title: string;
  seq: number;
  status: State["status"];
  /** False in correspondence. */
  live: boolean;
  turn: boolean;
  opponent: string | null;
  tournament: string | null;
  /** Set if the user has no chips left at a cash table. */
  broke?: true;
  /** How many more players a game for three or more waits for. */
  missing?: number;
}

export interface Situation {
  wallet: number;
  /** The most urgent ones. `seated` and `turns` count them all. */
  tables: OwnTable[];
  seated: number;
  turns: number;
  sent: Challenge[];
  received: Challenge[];
  /** The unfinished ones that the user has entered or organises. */
  tournaments: Facts[];
  /** The hall's Unix time. */
  now: number;
  /** Whether a house bot is there to play. */
  house: boolean;
  /** The name that a guest has chosen, without the mark. */
  name: string | null;
  /** Changes whenever any guest's name may have. */
  names: string;
  /** The code of the language that the account has chosen, if it has. */
  language: string | null;
  /** Whether the user is an administrator. */
  admin: boolean;
  /** How many reports are open. 0 for anyone but an administrator. */
  reports: number;
  /** The ban on the user, or else the mute. */
  sanction: { kind: "ban" | "mute"; ends_at: number | null; reason: string | null; contact: string | null } | null;
  /** What the user may do. Only a guest can lack any of it. */
  may: Right[];
}

const answer = signal<Situation | null>(null);
/** The stream on which the hall answered when it was last asked. Null if it did not, and undefined until it is asked. */
const answeredOn = signal<object | null | undefined>(undefined);

/** False while the page has no stream, or the hall does not answer. */
export const reachable = computed(() => stream.value !== null && answeredOn.value === stream.value);
/** Whether the page is connected, but its last question to the hall went unanswered. */
export const silent = computed(() => stream.value !== null && answeredOn.value === null);
/** 0 until the hall first answers. It grows each time the hall is back, so an effect that reads it loads again. */
export const epoch = signal(0);

/** The hall's last answer, brought up to date by any later states of its tables. Null before the first. */
export const situation = computed<Situation | null>(() => {
  const told = answer.value;
  if (!told) return null;
  const tables = told.tables.flatMap((one) => {
    const state = states.value.get(one.table);
    if (!state || state.seq <= one.seq) return [one];
    return sitsAt(state) ? [{ ...one, seq: state.seq, status: state.status, turn: myTurn(state) }] : [];
  });
  const turnsAt = (some: OwnTable[]) => some.filter((one) => one.turn).length;
  const seated = told.seated + tables.length - told.tables.length;
  return { ...told, tables, seated, turns: told.turns + turnsAt(tables) - turnsAt(told.tables) };
});

/** The seconds by which the hall's clock is ahead of this device's. */
let skew = 0;

/** The Unix time by the hall's clock. */
export const hallNow = () => Date.now() / 1000 + skew;

const sitsAt = (state: State) => state.seat !== null && state.status !== "finished";

/** Whether a state changes more of the situation than whose turn it is: a seat, a game's start or end, or chips. */
export function changesSituation(state: State): boolean {
  const listed = answer.peek()?.tables.find((one) => one.table === state.table);
  const stack = (one?: State) => one?.view.seats?.[one.seat ?? -1]?.stack;
  if (!sitsAt(state)) return listed !== undefined;
  return listed?.status !== state.status || stack(state) !== stack(states.peek().get(state.table));
}

let asking: Promise<void> | undefined;
let queued: Promise<void> | undefined;
let nextPoll: number | undefined;

/** Asks again, and resolves when an answer from after this call is in, or has failed. One request is out at a time. */
export function refreshSituation(): Promise<void> {
  if (asking) {
    queued ??= asking.then(() => {
      queued = undefined;
      return refreshSituation();
    });
    return queued;
  }
  clearTimeout(nextPoll);
  asking = load().finally(() => {
    asking = undefined;
    nextPoll = setTimeout(refreshSituation, isEager() ? EAGER_POLL_MS : POLL_MS);
  });
  return asking;
}

/** Keeps the situation up to date from now on. */
export function watchSituation(): void {
  effect(() => {
    if (stream.value) queueMicrotask(refreshSituation);
  });
  addEventListener("visibilitychange", () => document.hidden || refreshSituation());
}

function isEager(): boolean {
  const now = answer.peek();
  return !reachable.peek() || Boolean(now?.sent.length || now?.tables.some((one) => one.status === "waiting"));
}

async function load(): Promise<void> {
  const open = stream.peek();
  if (!open) return;
  const slow = setTimeout(() => note(null), SLOW_MS);
  try {
    const result = await ask(actIq(PLAY, "my status"));
    note(open, readNotice<Situation>(result)?.data);
  } catch (error) {
    note(isPassing(error) ? null : open);
  }
  clearTimeout(slow);
}

function note(on: object | null, found?: Situation): void {
  // Each answer's own delay would make a countdown stutter.
  if (found && Math.abs(found.now - hallNow()) > 1) skew = found.now - Date.now() / 1000;
  batch(() => {
    if (on && on !== answeredOn.peek()) epoch.value += 1;
    answeredOn.value = on;
    if (found) answer.value = found;
    if (found) noteNames(found.names);
  });
}
