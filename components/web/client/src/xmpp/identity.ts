/**
 * Which account the user is signed in to, and what logs it in. That is in the open tabs, which hand it to each other,
 * and in the browser's lasting storage only if the user has asked to stay signed in.
 */

import { signal } from "@preact/signals";
import { kept } from "../storage";

/** What SCRAM derives from a password (RFC 5802 §3). It logs in at one server, until the password is changed. */
export interface ScramKeys {
  name: string;
  salt: string;
  iter: number;
  ck: string;
  sk: string;
}

export interface Credentials {
  jid: string;
  password: string | ScramKeys;
}

/** How long a new tab waits to be handed the credentials, before it asks the user. */
const HANDOVER_MS = 1500;
const account = kept<Credentials>("sessionStorage", "account");
/** Only ever keys, and never a password. */
const remembered = kept<Credentials>("localStorage", "remembered");
/** The address that is signed in. Empty after signing out, and null if nobody has ever signed in. */
const signedIn = kept<string>("localStorage", "signed-in");
const tabs = new BroadcastChannel("tablehall");

type TabMessage = { wanted?: string; offered?: Credentials; refused?: Credentials };

/** The account that this page is for, or empty for a guest. It changes only by a reload. */
export const member = signedIn.get() ?? account.get()?.jid ?? "";
/** Whether the page is for an account that it cannot log in to. */
export const lockedOut = signal(false);
let handedOver = () => {};

export const isRemembered = () => remembered.get()?.jid === member;
const held = () => (isRemembered() ? remembered : account).get();

/** Keeps this tab in step with the others: it lends and takes credentials, and signs out when one of them does. */
export function shareAccount(): void {
  if (account.get()?.jid !== member) account.set(null);
  tabs.onmessage = ({ data: { wanted, offered, refused } }: MessageEvent<TabMessage>) => {
    const own = held();
    if (own && wanted === member) broadcast({ offered: own });
    if (refused) drop(refused);
    if (offered?.jid === member) {
      account.set(offered);
      if (lockedOut.peek()) location.reload();
      else handedOver();
    }
  };
  // A page that the Back button restores has missed the storage event.
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, () => member && (signedIn.get() ?? member) !== member && location.reload());
  }
}

/** The member's credentials, from this tab, the browser's storage or another tab. Null if none has them. */
export async function credentials(): Promise<Credentials | null> {
  if (!held()) {
    broadcast({ wanted: member });
    await new Promise<void>((resolve) => {
      handedOver = resolve;
      setTimeout(resolve, HANDOVER_MS);
    });
  }
  return held();
}

/** Drops credentials that the server has refused, in every tab. Returns whether newer ones have come meanwhile. */
export function forget(refused: Credentials): boolean {
  drop(refused);
  broadcast({ refused });
  return held() !== null;
}

/** Signs the browser in, or with null out. With `stay`, keys outlast the tabs. A password never does. */
export function become(offered: Credentials | null, stay = false): void {
  account.set(offered);
  remembered.set(stay && typeof offered?.password === "object" ? offered : null);
  signedIn.set(offered?.jid ?? "");
  if (offered) broadcast({ offered });
  location.reload(); // Clears all that the page learnt under the previous identity.
}

function drop(refused: Credentials): void {
  for (const place of [account, remembered]) {
    if (JSON.stringify(place.get()) === JSON.stringify(refused)) place.set(null);
  }
}

function broadcast(message: TabMessage): void {
  tabs.postMessage(message);
}
