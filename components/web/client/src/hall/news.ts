/** Messages that show over any page for a few seconds: refusals, and notices that no page displays. */

import { signal } from "@preact/signals";

const SHOWN_MS = 7000;
const MOST = 3;

export const news = signal<{ text: string; bad: boolean }[]>([]);

export function tell(text: string, bad = false): void {
  const item = { text, bad };
  news.value = [...news.peek().filter((other) => other.text !== text), item].slice(-MOST);
  setTimeout(() => dismiss(item), SHOWN_MS);
}

export function dismiss(item: object): void {
  news.value = news.peek().filter((other) => other !== item);
}

/** Shows an error to the user. Returns false, so that it can end a chain that resolves to whether a request worked. */
export function complain(error: unknown): false {
  tell(reasonOf(error), true);
  return false;
}

/** What to show the user for an error. */
export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
