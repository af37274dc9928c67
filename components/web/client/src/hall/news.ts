/** The message that shows over any page for a few seconds: a refusal, or a notice that no page displays. */

import { signal } from "@preact/signals";
import { withNames } from "./names";

const SHOWN_MS = 7000;

/** Only the latest, since a pile of them would cover a clock. */
export const news = signal<{ text: string; bad: boolean } | null>(null);
let timer: number | undefined;

export function tell(text: string, bad = false): void {
  news.value = { text: withNames(text), bad };
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_MS);
}

export function dismiss(): void {
  news.value = null;
}

/** Shows an error to the user. Returns false, so that it can end a chain that resolves to whether a request worked. */
export function complain(error: unknown): false {
  tell(reasonOf(error), true);
  return false;
}

/** What to show the user for an error. */
export function reasonOf(error: unknown): string {
  return withNames(error instanceof Error ? error.message : String(error));
}
