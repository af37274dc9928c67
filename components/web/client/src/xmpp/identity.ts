/**
 * Who the user is: an account, or else always the same guest. The browser remembers which account, but its password is
 * only in the open tabs, which hand it to each other.
 */

import { signal } from "@preact/signals";
import { kept } from "../storage";

export interface Credentials {
  jid: string;
  password: string;
}

/** How long a new tab waits to be handed the password, before it asks the user. */
const HANDOVER_MS = 1500;
const account = kept<Credentials>("sessionStorage", "account");
/** The address that is signed in. Empty after signing out, and null if nobody has ever signed in. */
const signedIn = kept<string>("localStorage", "signed-in");
const tabs = new BroadcastChannel("tablehall");

type Word = { wanted?: string; offered?: Credentials; refused?: Credentials };

/** The account that this page is for, or empty for a guest. It changes only by a reload. */
export const member = signedIn.get() ?? account.get()?.jid ?? "";
/** Whether the page is for an account whose password it lacks. */
export const lockedOut = signal(false);
let handedOver = () => {};

/** Keeps this tab in step with the others: it lends and takes the password, and signs out when one of them does. */
export function shareAccount(): void {
  if (account.get()?.jid !== member) account.set(null);
  tabs.onmessage = ({ data: { wanted, offered, refused } }: MessageEvent<Word>) => {
    const own = account.get();
    if (own && wanted === member) tell({ offered: own });
    if (own && refused?.jid === member && refused.password === own.password) account.set(null);
    if (!own && offered?.jid === member) {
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

/** The member's credentials, from this tab or another. Null if none has them. */
export async function credentials(): Promise<Credentials | null> {
  if (!account.get()) {
    tell({ wanted: member });
    await new Promise<void>((resolve) => {
      handedOver = resolve;
      setTimeout(resolve, HANDOVER_MS);
    });
  }
  return account.get();
}

/** Drops a password that the server has refused, in every tab. */
export function forget(refused: Credentials): void {
  account.set(null);
  tell({ refused });
}

/** Signs the browser in, or with null out. */
export function become(offered: Credentials | null): void {
  account.set(offered);
  signedIn.set(offered?.jid ?? "");
  if (offered) tell({ offered });
  location.reload(); // Clears all that the page learnt under the previous identity.
}

function tell(word: Word): void {
  tabs.postMessage(word);
}
