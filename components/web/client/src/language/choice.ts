/** Which language the page is to have: the user's own choice, or else the browser's, or else the hall's. */

import { site } from "../site";
import { kept } from "../storage";

/** `untold` is set until the hall has heard of it. */
export const choice = kept<{ code: string; untold: boolean }>("localStorage", "language");

/** The hall's language for a tag such as "de-AT", by dropping its last parts (RFC 4647 §3.4). */
export function matching(tag: string): string | undefined {
  const found = site.languages.find(({ code }) => code.toLowerCase() === tag.toLowerCase());
  return found?.code ?? (tag.includes("-") ? matching(tag.slice(0, tag.lastIndexOf("-"))) : undefined);
}

/** The `lang` of the page's address, which is taken out of it, or a link that is copied would impose it on others. */
function takeFromAddress(): string | null {
  const address = new URL(location.href);
  const code = address.searchParams.get("lang");
  address.searchParams.delete("lang");
  if (code !== null) history.replaceState(null, "", address);
  return code;
}

const tags = [takeFromAddress(), choice.get()?.code, ...navigator.languages];

/** The page has this language, unless its catalogue could not be loaded. */
export const wanted = tags.map((tag) => matching(String(tag ?? ""))).find(Boolean) ?? site.language;

/** The address carries the language over the reload, since a browser may refuse to store the choice. */
export function reloadIn(code: string): void {
  const address = new URL(location.href);
  address.searchParams.set("lang", code);
  history.replaceState(null, "", address);
  location.reload();
}
