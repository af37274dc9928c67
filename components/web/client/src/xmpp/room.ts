/** The user's membership of one room (XEP-0045), renewed after each reconnection, and that room's chat. */

import { effect, signal } from "@preact/signals";
import { $msg, $pres } from "strophe.js";
import { listen, send, stream } from "./link";
import { bare, child, NS, resourceOf, senderOf } from "./stanzas";

export const ARBITER = "arbiter";
const MOST_LINES = 200;
const RETRY_MS = 3000;

export interface ChatLine {
  key: string;
  nick: string;
  text: string;
}

export class Room {
  readonly lines = signal<ChatLine[]>([]);
  readonly joined = signal(false);
  private clashes = 0;
  private retry?: number;

  constructor(
    readonly jid: string,
    private readonly nick: string,
  ) {}

  /** Joins the room, and returns the function that leaves it. */
  enter(): () => void {
    const stops = [
      listen((stanza) => bare(senderOf(stanza)) === this.jid && this.hear(stanza)),
      effect(() => {
        this.joined.value = false;
        if (stream.value) this.join();
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      clearTimeout(this.retry);
      send($pres({ to: this.occupant, type: "unavailable" }));
    };
  }

  say(text: string): void {
    const id = Math.random().toString(36).slice(2);
    send($msg({ to: this.jid, type: "groupchat", id }).c("body").t(text));
  }

  private get occupant(): string {
    return `${this.jid}/${this.nick}${this.clashes ? ` ${this.clashes + 1}` : ""}`;
  }

  private join(): void {
    send($pres({ to: this.occupant }).c("x", { xmlns: NS.muc }));
  }

  private hear(stanza: Element): void {
    const type = stanza.getAttribute("type");
    if (stanza.localName === "presence") this.follow(stanza, type);
    else if (type === "groupchat" && child(stanza, "subject")) this.joined.value = true;
    else if (type === "groupchat") this.note(stanza);
  }

  private follow(presence: Element, type: string | null): void {
    const removed =
      type === "unavailable" && presence.querySelector("status[code='110'] ~ status, status ~ status[code='110']");
    if (child(child(presence, "error"), "conflict")) {
      this.clashes += 1;
      this.join();
    } else if (removed || (type === "error" && !child(child(presence, "error"), "item-not-found"))) {
      this.joined.value = false;
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.join(), RETRY_MS);
    }
  }

  private note(message: Element): void {
    const [nick, text] = [resourceOf(senderOf(message)), child(message, "body")?.textContent];
    const key = `${nick}/${message.getAttribute("id")}`;
    // The page itself shows the table and the open games, so only the arbiter's answers to commands are kept.
    const kind = child(message, "notice", NS.hall)?.getAttribute("kind");
    const narration = nick === ARBITER && (!kind || kind === "announced");
    if (text && !narration && !this.lines.peek().some((line) => line.key === key)) {
      this.lines.value = [...this.lines.peek(), { key, nick, text }].slice(-MOST_LINES);
    }
  }
}
