/** Sends commands and actions to the hall as IQs, in the same words that a chat user would type. */

import { signal } from "@preact/signals";
import { $iq, type Builder } from "strophe.js";
import { t } from "../language/text";
import { ask, stream } from "../xmpp/link";
import { isPassing, NS, Refusal, SILENCE } from "../xmpp/stanzas";
import { complain } from "./news";
import { PLAY, readNotice, readState, type State } from "./protocol";
import { askAround, catchUp, distrust, states } from "./tables";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2000;
/** About ten seconds' worth. A table that is moving is back by then, and one that is frozen never is. */
const MOST_REBUFFS = 8;
/** How far a state may lag behind the answer to the request that caused it, since it may come by another route. */
const STATE_LAG_MS = 1000;

const OFFLINE = new Refusal("unavailable", t("You are not connected, so that was not sent."));
const PASSED = new Refusal("stale", t("The table moved on before that arrived."));

interface Sent {
  /** The state that the words answer. */
  state: State;
  words: string;
  /** Whether the hall did it. */
  done: Promise<boolean>;
}

/** What has been sent to tables and is not settled yet, the oldest first. */
export const onItsWay = signal<readonly Sent[]>([]);

let takeUpdate = (_: State) => {};

/** Names the function that is given each new state that comes in the result of an `act`, in place of a message. */
export function onUpdateInResult(take: (state: State) => void): void {
  takeUpdate = take;
}

/** An `act`. One that answers a state, by its `seq`, asks for the next state in its result. */
export function actIq(to: string, words: string, seq?: number): Builder {
  const answering = seq !== undefined && { seq: String(seq), reply: "state" };
  const attributes = { xmlns: NS.hall, details: "true", ...answering };
  return $iq({ type: "set", to }).c("act", attributes).t(words);
}

/** Sends a command to the arbiter. Resolves to the IQ's result, or rejects with a `Refusal`. */
export const request = (words: string) => ask(actIq(PLAY, words));

/** Sends a command such as `tables`. Resolves to the data of its notice, or rejects with a `Refusal`. */
export async function inquire<Data>(words: string): Promise<Data> {
  const notice = readNotice<Data>(await request(words));
  if (!notice) throw SILENCE;
  return notice.data;
}

/** Sends a command that is for no table. Resolves to whether it was done; if not, the user is told why. */
export const command = (words: string) => request(words).then(() => true, complain);

/**
 * Sends words to a table in answer to a state, and resolves as `command` does. With no connection they are refused at
 * once. Otherwise they are `onItsWay` until the hall has answered, however long that takes: once sent they cannot be
 * called back, so the page must not show them as undone.
 */
export async function act(state: State, words: string): Promise<boolean> {
  const rivals = onItsWay.peek().filter((one) => one.state.table === state.table && one.state.seq === state.seq);
  const same = rivals.find((one) => one.words === words);
  if (same) return same.done;
  if (!stream.peek()) return complain(OFFLINE);
  // Of two answers to one state, the hall must get the first one first.
  const done = Promise.all(rivals.map((one) => one.done)).then(() => deliver(state, words));
  const sent = { state, words, done };
  onItsWay.value = [...onItsWay.peek(), sent];
  await done;
  onItsWay.value = onItsWay.peek().filter((one) => one !== sent);
  return done;
}

/**
 * Sends words until the table takes or refuses them, or the hall itself keeps saying that it is unavailable. The
 * state's `seq` makes a repeat safe.
 */
async function deliver(state: State, words: string): Promise<boolean> {
  let rebuffs = 0;
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LAST_RETRY_MS)) {
    try {
      const asked = performance.now();
      const next = readState(await askAround(state.table, (to) => actIq(to, words, state.seq)));
      // A forwarded result can be overtaken by a message, so of two states with one `seq`, the message's counts.
      if (next && next.seq > (states.peek().get(next.table)?.seq ?? -1)) takeUpdate(next);
      await stateSince(state, asked);
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.condition === "stale") return complain(PASSED);
      if (!isPassing(error)) return complain(error);
      rebuffs = error === SILENCE ? 0 : rebuffs + 1;
      if (rebuffs === MOST_REBUFFS) {
        distrust(state.table);
        return complain(error);
      }
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** Waits briefly for the state that a request has caused. If none comes, it is asked for. */
async function stateSince({ table, seq }: State, asked: number): Promise<void> {
  const isNew = (state?: State) => state && (state.seq > seq || state.received > asked);
  let stop = () => {};
  const came = await new Promise((resolve) => {
    stop = states.subscribe((all) => isNew(all.get(table)) && resolve(true));
    setTimeout(resolve, STATE_LAG_MS, false);
  });
  stop();
  if (!came) catchUp(table).catch(() => {}); // The table's page asks again by itself.
}
