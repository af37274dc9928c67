/** A room's chat. The user is in the room for as long as this is on the page. */

import { useEffect, useMemo } from "preact/hooks";
import { nick } from "../hall/names";
import { me } from "../xmpp/link";
import { Room } from "../xmpp/room";
import { type Fields, submitted } from "./form";
import { Scroll } from "./Scroll";

export function Chat({ jid, title }: { jid: string; title: string }) {
  const [name, known] = [nick.value, Boolean(me.value)];
  const room = useMemo(() => new Room(jid, name), [jid, name]);
  useEffect(() => (known ? room.enter() : undefined), [room, known]);
  const lines = room.lines.value;
  function say(field: Fields, form: HTMLFormElement) {
    if (field("text").trim()) room.say(field("text"));
    form.reset();
  }
  return (
    <section class="card chat">
      <h2>{title}</h2>
      <Scroll label={title} last={lines.at(-1)}>
        {!lines.length && <p class="muted">Nobody has said anything yet.</p>}
        {lines.map((line) => (
          <p key={line.key}>
            <bdi class={line.nick === name ? "nick own" : "nick"}>{line.nick}</bdi> <bdi>{line.text}</bdi>
          </p>
        ))}
      </Scroll>
      <form class="row" onSubmit={submitted(say)}>
        <input
          name="text"
          class="grow"
          aria-label="Message"
          placeholder="Say something"
          maxLength={1000}
          autocomplete="off"
        />
        <button type="submit" disabled={!room.joined.value}>
          Send
        </button>
      </form>
    </section>
  );
}
