/** Addresses, namespaces, and the parts of a stanza that every reader needs. */

import { t } from "../language/text";

export const NS = {
  hall: "urn:tablehall:0",
  json: "urn:xmpp:json:0",
  chesspark: "http://onlinegamegroup.com/xml/chesspark-01",
  errors: "urn:ietf:params:xml:ns:xmpp-stanzas",
  muc: "http://jabber.org/protocol/muc",
  ping: "urn:xmpp:ping",
  roster: "jabber:iq:roster",
};

export const bare = (jid: string) => jid.split("/", 1)[0] ?? "";
export const domainOf = (jid: string) => bare(jid).replace(/^.*@/, "");
export const localOf = (jid: string) => bare(jid).replace(/@?[^@]*$/, "");
export const resourceOf = (jid: string) => jid.slice(bare(jid).length + 1);
export const senderOf = (stanza: Element) => stanza.getAttribute("from") ?? "";

/**
 * Finds a direct child by name. Descendants are ignored, so that an element nested in a user's own cannot pass for it.
 */
export function child(parent: Element | undefined, name: string, namespace?: string): Element | undefined {
  return [...(parent?.children ?? [])].find(
    (one) => one.localName === name && (!namespace || one.namespaceURI === namespace),
  );
}

/** A request that was turned down. Code goes by `condition`, and the message is for the user. */
export class Refusal extends Error {
  constructor(
    readonly condition: string,
    text: string,
  ) {
    super(text);
  }
}

/** The refusal for a request that got no answer from the hall: a timeout, a bounce or a lost stream. */
export const SILENCE = new Refusal("unavailable", t("The hall does not answer. Try again in a moment."));

/** Whether the same request may work later, or at another address. */
export const isPassing = (error: unknown) => error instanceof Refusal && error.condition === "unavailable";

/** The refusal in an error stanza, without its advice on what to type. `SILENCE` if the error is not the hall's. */
export function readRefusal(stanza: Element): Refusal {
  const error = child(stanza, "error");
  const ours = [...(error?.children ?? [])].find((one) => one.namespaceURI === NS.hall);
  const text = ours?.getAttribute("brief") ?? child(error, "text", NS.errors)?.textContent;
  return ours && text ? new Refusal(ours.localName, text) : SILENCE;
}
