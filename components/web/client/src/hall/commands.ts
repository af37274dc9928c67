/** Says to the hall the words that anyone could type, as IQs. */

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
  const attributes = { xmlns: NS.hall, ...(seq !== undefined && { seq: String(seq) }) };
  return $iq({ type: "set", to }).c("act", attributes).t(words);
}

/** The answer to some words, or a `Refusal`. */
export const request = (words: string) => ask(actIq(PLAY, words));

/** The data in the answer to a command such as `tables`, or a `Refusal`. */
export async function inquire<Data>(words: string): Promise<Data> {
  const notice = readNotice<Data>(await request(words));
  if (!notice) throw SILENCE;
  return notice.data;
}

/** Whether a command was carried out. If not, the user has been told why. */
export function command(words: string, table?: State): Promise<boolean> {
  const answer = table ? askTable(table.table, (to) => actIq(to, words)) : request(words);
  return answer.then(() => true, complain);
}

/** The same for an answer to one state. Its `seq` makes it safe to send again while the table is unavailable. */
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
