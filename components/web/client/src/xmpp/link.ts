/** The connection to the user's server. It opens a new stream whenever one is lost, for as long as the page is open. */

import { signal } from "@preact/signals";
import type { Builder } from "strophe.js";
import { ANONYMOUS, account, guest } from "./identity";
import { bare, Refusal, SILENCE } from "./stanzas";
import { Stream } from "./stream";

const PROBE_MS = 20_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 8000;
const PATIENCE_MS = 15_000;

/** The open stream, or null. It changes at each reconnection, so an effect that reads it runs again. */
export const stream = signal<Stream | null>(null);
/** The user's bare JID. It is kept while the stream is down. */
export const me = signal("");
/** Why there is no stream, once there has been a failure. */
export const trouble = signal("");

const listeners = new Set<(stanza: Element) => void>();

/** Calls `listener` with every message and presence, until the returned function is called. */
export function listen(listener: (stanza: Element) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function send(stanza: Builder): void {
  stream.peek()?.send(stanza);
}

/** Sends an IQ. With no stream it waits a while for one, so that a click made during a reconnection is not lost. */
export async function ask(iq: Builder): Promise<Element> {
  const open = stream.peek() ?? (await nextStream());
  return new Promise((resolve, reject) => {
    const stop = stream.subscribe((current) => current !== open && reject(SILENCE));
    open.ask(iq).then(resolve, reject).finally(stop);
  });
}

/** Connects, and reconnects for ever. `greet` is run on each new stream before anything else may send on it. */
export async function stayConnected(greet: (stream: Stream) => Promise<void>): Promise<never> {
  setInterval(() => stream.peek()?.probe(), PROBE_MS);
  addEventListener("online", () => stream.peek()?.probe());
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LAST_RETRY_MS)) {
    try {
      const open = await logIn();
      open.listen((stanza) => {
        for (const listener of listeners) listener(stanza);
      });
      me.value = bare(open.jid);
      await greet(open);
      [stream.value, trouble.value, wait] = [open, "", FIRST_RETRY_MS];
      await open.ended;
      trouble.value = "The connection was lost.";
    } catch (error) {
      trouble.value = error instanceof Refusal ? error.message : SILENCE.message;
    }
    stream.value = null;
    // Spread out, so that a restarted server is not met by everyone at once.
    await new Promise((resolve) => setTimeout(resolve, wait * (0.5 + Math.random())));
  }
}

async function logIn(): Promise<Stream> {
  const own = account.get();
  for (const credentials of own ? [own] : [await guest(), ANONYMOUS]) {
    try {
      return await Stream.open(credentials);
    } catch (error) {
      if (!(error instanceof Refusal && error.condition === "forbidden")) throw error;
    }
  }
  throw new Refusal(
    "forbidden",
    own ? "Your password was refused. Sign in again." : "This hall takes no guests. Sign in.",
  );
}

function nextStream(): Promise<Stream> {
  return new Promise((resolve, reject) => {
    const stop = stream.subscribe((open) => open && resolve(open));
    setTimeout(() => {
      stop();
      reject(SILENCE);
    }, PATIENCE_MS);
  });
}
