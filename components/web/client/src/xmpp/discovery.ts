/** Finds the WebSocket of an account's own server, the only place to which its password may go. */

import { t } from "../language/text";
import { onLocalNetwork, site } from "../site";
import { Refusal } from "./stanzas";

const RELATION = "urn:xmpp:alt-connections:websocket";
const PATIENCE_MS = 8000;

interface Link {
  rel: string | null;
  href: string | null;
}

export async function websocketOf(domain: string): Promise<string> {
  const ours = domain === site.domain || domain === site.guests;
  if (ours && site.websocket) {
    return onLocalNetwork ? `ws://${location.host}${new URL(site.websocket).pathname}` : site.websocket;
  }
  const asked = ours ? site.domain : domain;
  let answered = true;
  for (const [file, read] of [
    ["host-meta", readXrd],
    ["host-meta.json", readJrd],
  ] as const) {
    const text = await fetchText(`https://${asked}/.well-known/${file}`).catch(() => null);
    answered &&= text !== null;
    // XEP-0156 §2.2: only an encrypted endpoint may be used.
    const found = read(text ?? "").find((link) => link.rel === RELATION && link.href?.startsWith("wss://"));
    if (found?.href) return found.href;
  }
  if (answered) {
    throw new Refusal(
      "not-found",
      t("{domain} offers browsers no secure way in (XEP-0156). Use a chat client instead.", { domain: asked }),
    );
  }
  // A browser is not told whether a host is down, has no web server, or keeps its answer from other sites (CORS).
  const fault = t("{domain} cannot be reached.", { domain: asked });
  const advice = t("Check the address and try again in a moment. If this lasts, use a chat client.");
  throw new Refusal("unavailable", ours ? fault : `${fault} ${advice}`);
}

/** A file's text, which is empty if the host says that it has none. Rejects if the host gives no such answer. */
async function fetchText(url: string): Promise<string> {
  const response = await fetch(url, { credentials: "omit", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  return response.ok ? response.text() : "";
}

function readXrd(text: string): Link[] {
  if (!text) return [];
  // biome-ignore lint/plugin: an element of XRD
  const links = new DOMParser().parseFromString(text, "text/xml").getElementsByTagName("Link");
  return [...links].map((link) => ({ rel: link.getAttribute("rel"), href: link.getAttribute("href") }));
}

function readJrd(text: string): Link[] {
  try {
    return JSON.parse(text).links.filter((link: Link | null) => typeof link?.href === "string");
  } catch {
    return [];
  }
}
