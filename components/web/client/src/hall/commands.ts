/** Sends commands and actions to the hall as IQs, in the same words that a chat user would type. */

import { $iq, type Builder } from "strophe.js";
import { ask } from "../xmpp/link";
import { isPassing, NS, SILENCE } from "../xmpp/stanzas";
import { complain } from "./news";
import { PLAY, readNotice, type State } from "./protocol";
import { askAround, askTable } from "./tables";

const RETRY_MS = 500;
/** Long enough for another arbiter to take over the tables of a dead one. */
const PATIENCE_MS = 20_000;

export function actIq(to: string, words: string, seq?: number): Builder {
  const attributes = { xmlns: NS.hall, details: "true", ...(seq !== undefined && { seq: String(seq) }) };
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

/** Sends a command, to a table if one is given. Resolves to whether it was done; if not, the user is told why. */
export function command(words: string, table?: State): Promise<boolean> {
  const answer = table ? askTable(table.table, (to) => actIq(to, words)) : request(words);
  return answer.then(() => true, complain);
}

/**
 * Sends words in answer to a state, and resolves as `command` does. The state's `seq` makes a repeat safe, so they are
 * sent again while the table is unavailable.
 */
export async function act(state: State, words: string): Promise<boolean> {
  const end = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      await askAround(state.table, (to) => actIq(to, words, state.seq));
      return true;
    } catch (error) {
      if (!isPassing(error) || performance.now() > end) return complain(error);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
