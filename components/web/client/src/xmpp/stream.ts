/** One XMPP stream over a WebSocket (RFC 7395), from its login to its end. */

import { $iq, type Builder, Strophe } from "strophe.js";
import { language } from "../language/catalogue";
import { t } from "../language/text";
import { websocketOf } from "./discovery";
import { HashChain } from "./hashChain";
import type { Credentials, ScramKeys } from "./identity";
import { domainOf, NS, Refusal, readRefusal, SILENCE, senderOf } from "./stanzas";

const PATIENCE_MS = 15_000;
const { Status } = Strophe;
/** On plain HTTP nothing that comes of a password is sent, whatever the server offers. */
const MECHANISMS = isSecureContext
  ? [Strophe.SASLSHA256, Strophe.SASLSHA1, Strophe.SASLPlain, Strophe.SASLAnonymous]
  : [HashChain, Strophe.SASLAnonymous];

Strophe.setLogLevel(Strophe.LogLevel.FATAL);

/** A connection that logs in only by SASL. Where no mechanism suits, Strophe would try XEP-0078, which is obsolete. */
class Connection extends Strophe.Connection {
  override _attemptLegacyAuth(): void {
    this._changeConnectStatus(Status.CONNFAIL, Strophe.ErrorCondition.NO_AUTH_MECH);
  }
}

/** The stanza, marked with the page's language, in which the hall then answers (RFC 6120 §8.1.5). */
function withLanguage(stanza: Builder): Element {
  stanza.tree().setAttribute("xml:lang", language);
  return stanza.tree();
}

export class Stream {
  /** Settles when the stream is lost or closed. */
  readonly ended: Promise<void>;
  private end = () => {};

  private constructor(private readonly connection: Connection) {
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
  }

  /** Connects and logs in, or rejects with a `Refusal`. If its condition is `forbidden`, trying again cannot help. */
  static async open({ jid, password }: Credentials): Promise<Stream> {
    // Keys suit only the mechanism that made them. Strophe would send them to any other as if they were a password.
    const mechanisms =
      typeof password === "string"
        ? MECHANISMS
        : MECHANISMS.filter((One) => new One().mechname === `SCRAM-${password.name}`);
    const stream = new Stream(new Connection(await websocketOf(domainOf(jid)), { mechanisms }));
    try {
      await stream.logIn(jid, password);
    } catch (error) {
      stream.close();
      throw error;
    }
    return stream;
  }

  get jid(): string {
    return this.connection.jid;
  }

  /** The keys that the login has derived from the password, or null if it was not by SCRAM. */
  get keys(): ScramKeys | null {
    return this.connection.scram_keys as ScramKeys | null;
  }

  listen(listener: (stanza: Element) => void): void {
    const hear = (stanza: Element) => {
      queueMicrotask(() => listener(stanza)); // Strophe drops a handler that throws.
      return true;
    };
    this.connection.addHandler(hear, null, "message", null);
    this.connection.addHandler(hear, null, "presence", null);
    this.connection.addHandler((iq) => this.answer(iq), NS.ping, "iq", "get");
  }

  send(stanza: Builder): void {
    if (this.connection.connected) this.connection.send(withLanguage(stanza));
  }

  /** Sends an IQ. Resolves to its result, or rejects with a `Refusal`. */
  ask(iq: Builder): Promise<Element> {
    return new Promise((resolve, reject) => {
      const fail = (error: Element | null) => reject(error ? readRefusal(error) : SILENCE);
      this.connection.sendIQ(withLanguage(iq), resolve, fail, PATIENCE_MS);
    });
  }

  /** Pings the server, and closes the stream if no answer comes. An error counts as an answer. */
  probe(): void {
    const ping = $iq({ type: "get", to: domainOf(this.jid) }).c("ping", { xmlns: NS.ping });
    this.connection.sendIQ(ping, undefined, (error) => error ?? this.close(), PATIENCE_MS);
  }

  close(): void {
    this.end();
    this.connection.disconnect();
  }

  private logIn(jid: string, password: Credentials["password"]): Promise<void> {
    const unreachable = new Refusal(
      "unavailable",
      t("{domain} cannot be reached. Try again in a moment.", { domain: domainOf(jid) }),
    );
    const crowded = new Refusal("limited", t("Too many have connected from your network just now."));
    return new Promise((resolve, reject) => {
      setTimeout(reject, PATIENCE_MS, unreachable);
      this.connection.connect(jid, password, (status, condition, answer) => {
        if (status === Status.CONNECTED) resolve();
        else if (condition === "policy-violation") reject(crowded);
        else if (answer?.querySelector("temporary-auth-failure")) {
          const reason = answer.querySelector("text")?.textContent;
          reject(reason ? new Refusal("unavailable", reason) : unreachable);
        } else if (status === Status.AUTHFAIL || condition === Strophe.ErrorCondition.NO_AUTH_MECH) {
          reject(new Refusal("forbidden", t("That name and password do not match. Check both.")));
        } else if (status === Status.CONNFAIL || status === Status.DISCONNECTED) {
          reject(unreachable);
          this.end();
        }
      });
    });
  }

  private answer(ping: Element): boolean {
    this.send(
      $iq({ type: "result", id: ping.getAttribute("id") ?? "", ...(senderOf(ping) && { to: senderOf(ping) }) }),
    );
    return true;
  }
}
