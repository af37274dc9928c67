/** The user's membership of one room (XEP-0045), renewed after each reconnection, and that room's chat. */

import { effect, type Signal, signal } from "@preact/signals";
import { $msg, $pres } from "strophe.js";
import { t } from "../language/text";
import { listen, send, stream } from "./link";
import { bare, child, NS, resourceOf, senderOf } from "./stanzas";

export const ARBITER = "arbiter";
const MOST_LINES = 200;
const RETRY_MS = 3000;
const ECHO_MS = 6000;
/** The kinds of notice for the user alone that the page shows elsewhere. */
const SHOWN_ELSEWHERE = ["challenge", "declined", "expired", "undelivered", "frozen", "won", "talk", "update", "night"];

export interface ChatLine {
  key: string;
  nick: string;
  text: string;
  /** Whether the user said it. */
  own: boolean;
  /** Whether one of the hall's administrators said it, as the room vouches. */
  admin: boolean;
  /** False for the history that a room sends to whoever joins. */
  live: boolean;
}

const newId = () => Math.random().toString(36).slice(2);

export class Room {
  readonly joined = signal(false);
  /** The user's name here, which the room may have assigned (status 210). */
  readonly nick: Signal<string>;
  /** Why the nick that the user asked for was refused. Empty if it was not. */
  readonly objection = signal("");
  /** By the id of each line that is on its way, what to call with whether it arrived. */
  private readonly sent = new Map<string, (arrived: boolean) => void>();
  private readonly joinId = newId();
  private asked: string;
  private retry?: number;

  constructor(
    readonly jid: string,
    nick: string,
    private readonly fallback: string,
    readonly lines = signal<ChatLine[]>([]),
  ) {
    this.asked = nick;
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
      send($pres({ to: `${this.jid}/${this.nick.peek()}`, type: "unavailable" }));
    };
  }

  /** Sends a line, as talk unless it is a report or an administrator's command. Resolves to whether it was echoed. */
  say(text: string): Promise<boolean> {
    const id = newId();
    return new Promise<boolean>((resolve) => {
      this.sent.set(id, resolve);
      setTimeout(resolve, ECHO_MS, false);
      send(
        $msg({ to: this.jid, type: "groupchat", id })
          .c("body")
          .t(text)
          .up()
          .c("talk", { xmlns: NS.hall, unless: "confidential" }),
      );
    }).finally(() => this.sent.delete(id));
  }

  private join(): void {
    send($pres({ to: `${this.jid}/${this.asked}`, id: this.joinId }).c("x", { xmlns: NS.muc }));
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
    const has = (code: number) => Boolean(presence.querySelector(`status[code='${code}']`));
    const removed = type === "unavailable" && has(110) && !has(303) && presence.querySelector("status ~ status");
    const error = child(presence, "error");
    const unreadable = error?.getAttribute("type") === "modify" && this.asked !== this.fallback;
    if (!type && has(110)) {
      this.nick.value = resourceOf(senderOf(presence));
    } else if (child(error, "conflict") || unreadable) {
      this.objection.value ||= unreadable
        ? t("The server does not take your nickname.")
        : t("Your nickname is taken, or would pass for someone else's.");
      this.asked =
        this.asked === this.fallback ? t("Player {letters}", { letters: newId().slice(0, 4) }) : this.fallback;
      this.nick.value = this.asked;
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
    // The page itself shows the table and the open games, so it keeps only what the arbiter tells the user alone.
    const isAnswer =
      child(message, "private", NS.hall) && !SHOWN_ELSEWHERE.includes(notice?.getAttribute("kind") ?? "");
    if (text && (nick !== ARBITER || isAnswer) && !this.lines.peek().some((line) => line.key === key)) {
      const [own, admin] = [nick === this.nick.peek(), Boolean(child(message, "admin", NS.hall))];
      const line = { key, nick, text, own, admin, live: this.joined.peek() };
      this.lines.value = [...this.lines.peek(), line].slice(-MOST_LINES);
    }
  }
}
