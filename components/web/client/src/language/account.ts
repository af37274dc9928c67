/**
 * Keeps the page and the hall in one language. The hall goes by the `xml:lang` of the page's stanzas, unless the account
 * has chosen a language. A choice made here becomes the account's, and one made elsewhere becomes the page's.
 */

import { effect, untracked } from "@preact/signals";
import { request } from "../hall/commands";
import { situation } from "../hall/situation";
import { isPassing } from "../xmpp/stanzas";
import { choice, matching, reloadIn, wanted } from "./choice";

/** How long a switch waits for the hall. After that the page switches alone, and tells the hall when it is back. */
const PATIENCE_MS = 2000;

let switching = false;

export async function chooseLanguage(code: string): Promise<void> {
  switching = true;
  choice.set({ code, untold: true });
  await Promise.race([tellHall(code), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  reloadIn(code);
}

export function followLanguage(): void {
  effect(() => {
    const now = situation.value;
    if (now && !switching) untracked(() => follow(matching(now.language ?? "")));
  });
}

async function follow(chosen: string | undefined): Promise<void> {
  const own = choice.get();
  if (own?.untold) {
    switching = true;
    // What the hall has sent so far is in the account's former language.
    if ((await tellHall(own.code)) && chosen && chosen !== own.code) reloadIn(own.code);
    else switching = false;
  } else if (chosen && chosen !== wanted) {
    switching = true;
    choice.set({ code: chosen, untold: false });
    reloadIn(chosen);
  }
}

/** Resolves to whether the hall has answered. */
async function tellHall(code: string): Promise<boolean> {
  const untold = await request(`language ${code}`).then(() => false, isPassing);
  choice.set({ code, untold });
  return !untold;
}
