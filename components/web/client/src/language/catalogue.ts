/** The catalogue of the page's language. It is loaded before any module that has words, and never changes after. */

import { wanted } from "./choice";

/** As `Catalogue.for_browser` in tablehall/locales writes it. */
interface Catalogue {
  /** By the English message, after its context and U+0004 if it has one. A plural has a translation for each form. */
  messages: Record<string, string | string[]>;
  /** The plural form of each count from 0 to 199, and then that of a million. */
  forms: number[];
}

export const ENGLISH = "en";
const PATIENCE_MS = 15_000;

/** The page's language, as the hall names it: `de`, or `pt-BR`. */
export let language = ENGLISH;
export let catalogue: Catalogue = { messages: {}, forms: [] };

/** If the catalogue cannot be had, the page stays English. */
async function loadCatalogue(code: string): Promise<void> {
  if (code === ENGLISH) return;
  try {
    const response = await fetch(`/static/languages/${code}.json`, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) [catalogue, language] = [await response.json(), code];
  } catch {
    // English is better than no page.
  }
}

await loadCatalogue(wanted);
document.documentElement.lang = language;
