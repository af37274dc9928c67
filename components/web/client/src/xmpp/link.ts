/** The connection to the user's server. It opens a new stream whenever one is lost, until a login is refused. */

import { signal } from "@preact/signals";
import type { Builder } from "strophe.js";
import { t } from "../language/text";
import { ANONYMOUS, guest, guestRefused } from "./guest";
import { type Credentials, credentials, forget, lockedOut, member } from "./identity";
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

/**
 * Connects, and reconnects until a login is refused. `greet` is run on each new stream before anything else may send
 * on it.
 */
export async function stayConnected(greet: (stream: Stream) => void): Promise<void> {
  setInterval(() => stream.peek()?.probe(), PROBE_MS);
  addEventListener("online", () => stream.peek()?.probe());
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LAST_RETRY_MS)) {
    try {
      const open = await logIn();
      open.listen((stanza) => {
        for (const listener of listeners) listener(stanza);
      });
      me.value = bare(open.jid);
      greet(open);
      [stream.value, trouble.value, wait] = [open, "", FIRST_RETRY_MS];
      await open.ended;
      trouble.value = t("The connection was lost. Reconnecting…");
    } catch (error) {
      if (isForbidden(error)) {
        [me.value, trouble.value, lockedOut.value] = ["", error.message, Boolean(member)];
        return;
      }
      trouble.value = `${(error instanceof Refusal ? error : SILENCE).message} ${t("Reconnecting…")}`;
    }
    stream.value = null;
    // Spread out, so that a restarted server is not met by everyone at once.
    await new Promise((resolve) => setTimeout(resolve, wait * (0.5 + Math.random())));
  }
}

/**
 * Logs in to the account, or else as a guest. A refused password is never offered again, even after a reload, because
 * servers ban an address from which too many logins fail.
 */
async function logIn(): Promise<Stream> {
  if (member) {
    const own = await credentials();
    if (!own) throw new Refusal("forbidden", t("This tab does not have your password. Sign in again."));
    const open = await unlessForbidden(own);
    if (open) return open;
    if (forget(own)) return logIn();
    throw new Refusal("forbidden", t("Your password was refused. It may have been changed, so sign in again."));
  }
  if (!guestRefused.get()) {
    const open = await unlessForbidden(guest());
    if (open) return open;
    guestRefused.set(true);
  }
  const open = await unlessForbidden(ANONYMOUS);
  if (open) return open;
  throw new Refusal("forbidden", t("This hall takes no guests. Sign in."));
}

/** Opens a stream, or gives null if the server refuses these credentials. */
function unlessForbidden(offered: Credentials): Promise<Stream | null> {
  return Stream.open(offered).catch((error) => (isForbidden(error) ? null : Promise.reject(error)));
}

function isForbidden(error: unknown): error is Refusal {
  return error instanceof Refusal && error.condition === "forbidden";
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
