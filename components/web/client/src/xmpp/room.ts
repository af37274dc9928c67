/** The user's membership of one room (XEP-0045), renewed after each reconnection, and that room's chat. */

import { effect, type Signal, signal } from "@preact/signals";
import { $msg, $pres } from "strophe.js";
import { listen, send, stream } from "./link";
import { bare, child, NS, resourceOf, senderOf } from "./stanzas";

export const ARBITER = "arbiter";
const MOST_LINES = 200;
const RETRY_MS = 3000;
const ECHO_MS = 6000;

export interface ChatLine {
  key: string;
  nick: string;
  text: string;
  /** False for the history that a room sends to whoever joins. */
  live: boolean;
}

const newId = () => Math.random().toString(36).slice(2);

export class Room {
  readonly lines = signal<ChatLine[]>([]);
  readonly joined = signal(false);
  /** The user's name here: the one that they asked for, unless a server has refused it. */
  readonly nick: Signal<string>;
  /** By the id of each line that is on its way, what to call with whether it arrived. */
  private readonly sent = new Map<string, (arrived: boolean) => void>();
  private readonly joinId = newId();
  private clashes = 0;
  private retry?: number;

  constructor(
    readonly jid: string,
    nick: string,
    private readonly fallback: string,
  ) {
    this.nick = signal(nick);
  }

  /** Joins the room, and returns the function that leaves it. */
  enter(): () => void {
    const stops = [
      listen((stanza) => this.hear(stanza)),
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

  /** Sends a line, marked so that it is never taken as a command. Resolves to whether the room has echoed it. */
  say(text: string): Promise<boolean> {
    const id = newId();
    return new Promise<boolean>((resolve) => {
      this.sent.set(id, resolve);
      setTimeout(resolve, ECHO_MS, false);
      send($msg({ to: this.jid, type: "groupchat", id }).c("body").t(text).up().c("talk", { xmlns: NS.hall }));
    }).finally(() => this.sent.delete(id));
  }

  private get occupant(): string {
    return `${this.jid}/${this.nick.peek()}${this.clashes ? ` ${this.clashes + 1}` : ""}`;
  }

  private join(): void {
    send($pres({ to: this.occupant, id: this.joinId }).c("x", { xmlns: NS.muc }));
  }

  private hear(stanza: Element): void {
    const [type, id] = [stanza.getAttribute("type"), stanza.getAttribute("id") ?? ""];
    // A server that cannot read the nickname cannot answer from the room's address either.
    if (bare(senderOf(stanza)) !== this.jid && !(type === "error" && id === this.joinId)) return;
    this.sent.get(id)?.(type !== "error");
    if (stanza.localName === "presence") this.follow(stanza, type);
    else if (type === "error" && child(child(stanza, "error"), "not-acceptable")) this.join();
    else if (type === "groupchat" && child(stanza, "subject")) this.joined.value = true;
    else if (type === "groupchat") this.note(stanza);
  }

  private follow(presence: Element, type: string | null): void {
    const removed =
      type === "unavailable" && presence.querySelector("status[code='110'] ~ status, status ~ status[code='110']");
    const error = child(presence, "error");
    if (child(error, "conflict")) {
      this.clashes += 1;
      this.join();
    } else if (error?.getAttribute("type") === "modify" && this.nick.peek() !== this.fallback) {
      this.nick.value = this.fallback;
      this.join();
    } else if (removed || (type === "error" && !child(error, "item-not-found"))) {
      this.joined.value = false;
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.join(), RETRY_MS);
    }
  }

  private note(message: Element): void {
    const [nick, notice] = [resourceOf(senderOf(message)), child(message, "notice", NS.hall)];
    const text = notice?.getAttribute("brief") ?? child(message, "body")?.textContent;
    const key = `${nick}/${message.getAttribute("id")}`;
    // The page itself shows the table and the open games, so of the arbiter's words only refusals are kept.
    const narration = nick === ARBITER && notice?.getAttribute("kind") !== "refused";
    if (text && !narration && !this.lines.peek().some((line) => line.key === key)) {
      this.lines.value = [...this.lines.peek(), { key, nick, text, live: this.joined.peek() }].slice(-MOST_LINES);
    }
  }
}
