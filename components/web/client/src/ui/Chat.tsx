/** A room's chat. The user is in the room for as long as this is on the page. */

import type { Signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { localName, nick, usualNick, withNames } from "../hall/names";
import { may } from "../hall/rights";
import { situation } from "../hall/situation";
import { t, tc } from "../language/text";
import { ReportButton } from "../moderation/ReportButton";
import { me } from "../xmpp/link";
import { ARBITER, type ChatLine, Room } from "../xmpp/room";
import { type Fields, submitted } from "./form";
import { Scroll } from "./Scroll";
import { useUnread } from "./Unread";
import { SignInButton } from "./WayIn";

interface Props {
  jid: string;
  title: string;
  /** The address of the table whose room it is. */
  table?: string;
  /** Whether the header tells of talk that comes while the chat is off the screen. */
  alerts?: boolean;
  /** Where its lines are kept, if they are to outlast this visit to the room. */
  heard?: Signal<ChatLine[]>;
}

export function Chat({ jid, title, table, alerts = false, heard }: Props) {
  const [name, usual, known] = [nick.value, usualNick.value, Boolean(me.value)];
  const room = useMemo(() => new Room(jid, name, usual, heard), [jid, name, usual]);
  const banned = situation.value?.sanction?.kind === "ban";
  useEffect(() => (known && !banned ? room.enter() : undefined), [room, known, banned]);
  const [lines, joined, own] = [room.lines.value, room.joined.value, room.nick.value];
  const section = useUnread(lines.findLast((line) => alerts && line.live && !line.own)?.key);
  const [unsent, setUnsent] = useState(false);
  async function say(field: Fields, form: HTMLFormElement) {
    const [text, box] = [field("text"), form.elements.namedItem("text") as HTMLInputElement];
    if (!text.trim()) return;
    form.reset();
    const arrived = joined && (await room.say(text));
    setUnsent(!arrived);
    if (!arrived) box.value = `${text} ${box.value}`.trim();
  }
  return (
    <section ref={section} class="card chat">
      <h2>{title}</h2>
      <Scroll label={title} last={lines.at(-1)}>
        {!lines.length && !banned && (
          <p class="muted">{joined ? t("Nobody has said anything yet.") : t("Joining the chat…")}</p>
        )}
        {lines.map((line, at) => (
          <p key={line.key} class={line.nick === ARBITER ? "answer" : undefined}>
            {!line.own && ![ARBITER, lines[at - 1]?.nick].includes(line.nick) && (
              <ReportButton suspect={{ nick: line.nick }} place={table} small />
            )}
            <bdi class={line.own ? "nick own" : "nick"}>
              {line.nick === ARBITER ? tc("speaker", "arbiter") : localName(line.nick)}
            </bdi>{" "}
            {line.admin && <span class="tag good">{tc("tag", "admin")}</span>}
            {line.nick === ARBITER && <span class="tag">{t("only you")}</span>}{" "}
            <bdi>{line.nick === ARBITER ? withNames(line.text) : line.text}</bdi>
          </p>
        ))}
      </Scroll>
      {room.objection.value && (
        <p class="muted">
          {/* Translators: it tells which nickname they have in this chat. */}
          {room.objection.value} {t("Here you are {nick}.", { nick: <bdi>{localName(own)}</bdi> })}
        </p>
      )}
      {unsent && (
        <p role="alert" class="bad">
          {t("The chat did not take your message. Send it again in a moment.")}
        </p>
      )}
      {may("talk") ? (
        <form class="row" onSubmit={submitted(say)}>
          <input
            name="text"
            class="grow"
            aria-label={t("Message")}
            placeholder={t("Say something")}
            maxLength={1000}
            autocomplete="off"
          />
          <button type="submit" disabled={!joined || banned}>
            {t("Send")}
          </button>
        </form>
      ) : (
        <div class="row spread">
          <p class="muted">{t("Guests cannot talk here.")}</p>
          <SignInButton>{t("Sign in to talk")}</SignInButton>
        </div>
      )}
    </section>
  );
}
