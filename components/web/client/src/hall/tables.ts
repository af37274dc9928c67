/** The latest state of each known table, and requests to a table that may have moved to another arbiter. */

import { signal } from "@preact/signals";
import { $iq, type Builder } from "strophe.js";
import { site } from "../site";
import { ask } from "../xmpp/link";
import { isPassing, NS, SILENCE } from "../xmpp/stanzas";
import { readState, type State } from "./protocol";

export const states = signal<ReadonlyMap<string, State>>(new Map());

/** Addresses that were unavailable when last asked. */
const doubted = new Set<string>();

/**
 * Stores a state unless one with a higher `seq` is known. Of two with the same `seq` the later wins, since the table
 * may have moved. One that was meant for any of the account's devices has no details, so those are asked for.
 */
export function keep(state: State): void {
  const known = states.peek().get(state.table);
  if (!state.view.hall) {
    // A failure is left to the table's page, which asks for itself.
    if (state.seq !== known?.seq || state.jid !== known.jid) catchUp(state.table).catch(() => {});
  } else if (state.seq >= (known?.seq ?? 0)) {
    doubted.delete(state.jid);
    states.value = new Map(states.peek()).set(state.table, state);
  }
}

/** Marks a table's state as `unsure`, until the next one comes. */
export function distrust(table: string): void {
  const known = states.peek().get(table);
  if (known && !known.unsure) states.value = new Map(states.peek()).set(table, { ...known, unsure: true });
}

/** The addresses at which a table may answer, the likeliest first: its own, and that at the lobby's arbiter. */
function addressesOf(table: string): [string, ...string[]] {
  const forwarded = `${table}@arbiter.${site.domain}`;
  const own = states.peek().get(table)?.jid ?? forwarded;
  if (own === forwarded) return [own];
  return doubted.has(own) ? [forwarded, own] : [own, forwarded];
}

/** Sends a table one IQ. Rejects if the table moves meanwhile, since a paused arbiter would never answer. */
function askTable(table: string, iq: (to: string) => Builder, to: string): Promise<Element> {
  const own = states.peek().get(table)?.jid;
  return new Promise<Element>((resolve, reject) => {
    const stop = states.subscribe((all) => to === own && all.get(table)?.jid !== own && reject(SILENCE));
    ask(iq(to)).then(resolve, reject).finally(stop);
  }).catch((error) => {
    if (isPassing(error)) {
      for (const other of addressesOf(table)) doubted.delete(other);
      doubted.add(to);
    }
    throw error;
  });
}

/** Sends an IQ to each of a table's addresses in turn, until one is available. It must be safe to repeat. */
export async function askAround(table: string, iq: (to: string) => Builder): Promise<Element> {
  const tried: string[] = [];
  for (let to = addressesOf(table)[0]; ; ) {
    try {
      return await askTable(table, iq, to);
    } catch (error) {
      tried.push(to);
      const next = addressesOf(table).find((other) => !tried.includes(other));
      if (!isPassing(error) || !next) throw error;
      to = next;
    }
  }
}

/** Asks for a state with its details: the text, the legal actions and, in chess, the moves. */
export async function look<View>(table: string): Promise<State<View>> {
  const query = (to: string) => $iq({ type: "get", to }).c("state", { xmlns: NS.hall, details: "true" });
  const state = readState<View>(await askAround(table, query));
  if (!state?.view.hall) throw SILENCE;
  return state;
}

/** Asks for a table's state and stores it, in case an update was lost or the table has moved unannounced. */
export async function catchUp(table: string): Promise<State> {
  const state = await look(table);
  keep(state);
  return state;
}
