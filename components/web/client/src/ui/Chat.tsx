/** A room's chat. The user is in the room for as long as this is on the page. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { nick, usualNick, withNames } from "../hall/names";
import { me } from "../xmpp/link";
import { ARBITER, Room } from "../xmpp/room";
import { type Fields, submitted } from "./form";
import { Scroll } from "./Scroll";
import { useUnread } from "./Unread";

/** With `alerts`, the header tells of talk that comes while the chat is off the screen. */
export function Chat({ jid, title, alerts = false }: { jid: string; title: string; alerts?: boolean }) {
  const [name, usual, known] = [nick.value, usualNick.value, Boolean(me.value)];
  const room = useMemo(() => new Room(jid, name, usual), [jid, name, usual]);
  useEffect(() => (known ? room.enter() : undefined), [room, known]);
  const [lines, joined, own] = [room.lines.value, room.joined.value, room.nick.value];
  const section = useUnread(lines.findLast((line) => alerts && line.live && line.nick !== own)?.key);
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
        {!lines.length && <p class="muted">{joined ? "Nobody has said anything yet." : "Joining the chat…"}</p>}
        {lines.map((line) => (
          <p key={line.key}>
            <bdi class={line.nick === own ? "nick own" : "nick"}>{withNames(line.nick)}</bdi>{" "}
            <bdi>{line.nick === ARBITER ? withNames(line.text) : line.text}</bdi>
          </p>
        ))}
      </Scroll>
      {own !== name && <p class="muted">The server does not take your nickname, so here you are {own}.</p>}
      {unsent && (
        <p role="alert" class="bad">
          The chat did not take your message. Send it again in a moment.
        </p>
      )}
      <form class="row" onSubmit={submitted(say)}>
        <input
          name="text"
          class="grow"
          aria-label="Message"
          placeholder="Say something"
          maxLength={1000}
          autocomplete="off"
        />
        <button type="submit" disabled={!joined}>
          Send
        </button>
      </form>
    </section>
  );
}
