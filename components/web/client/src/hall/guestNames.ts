/** The names that guests have chosen. Each is asked for when the page first shows that guest. */

import { signal } from "@preact/signals";

/** As many as the web service answers at a time. */
const MOST_ASKED = 50;

/** By address, with the hall's mark of a guest. */
const chosen = signal<ReadonlyMap<string, string>>(new Map());
const asked = new Set<string>();
const wanted = new Set<string>();
let version = "";
/** Requests go one at a time, so that an old answer cannot overtake a new one. */
let loading = Promise.resolve();

/** A guest's name. Until that is known it is undefined, and whatever has read it is drawn again when it comes. */
export function chosenName(jid: string): string | undefined {
  if (!asked.has(jid)) {
    if (!wanted.size) loading = loading.then(load);
    asked.add(jid);
    wanted.add(jid);
  }
  return chosen.value.get(jid);
}

/** Takes the hall's version of the names. If it is a new one, the names that are on screen are asked for again. */
export function noteNames(latest: string): void {
  if (latest === version) return;
  version = latest;
  asked.clear();
  chosen.value = new Map(chosen.peek());
}

async function load(): Promise<void> {
  const jids = [...wanted];
  wanted.clear();
  try {
    while (jids.length) await loadSome(jids.splice(0, MOST_ASKED));
  } catch {
    version = ""; // So the next word from the hall has them asked for again.
  }
}

async function loadSome(jids: string[]): Promise<void> {
  const query = new URLSearchParams(jids.map((jid) => ["jid", jid]));
  const response = await fetch(`/archive/names?${query}`, { signal: AbortSignal.timeout(10_000) });
  const found: Record<string, string> = await response.json();
  if (jids.every((jid) => found[jid] === chosen.peek().get(jid))) return;
  const others = [...chosen.peek()].filter(([jid]) => !jids.includes(jid));
  chosen.value = new Map([...others, ...Object.entries(found)]);
}
