/** What floats over every page: challenges that wait for an answer, and news. */

import { command } from "../hall/commands";
import { refresh, type Seek, useListing } from "../hall/listings";
import { nameOf } from "../hall/names";
import { dismiss, news } from "../hall/news";
import { me } from "../xmpp/link";

export function Notices() {
  const challenges = useListing<{ seeks: Seek[] }>("seeks")?.seeks.filter((seek) => seek.to === me.value);
  return (
    <aside class="notices" aria-label="Notices" aria-live="polite">
      {challenges?.map(({ id, from, title }) => (
        <div key={id} class="notice">
          <p>
            <strong>{nameOf(from)}</strong> challenges you to {title}.
          </p>
          <button type="button" class="primary" onClick={() => command(`accept ${id}`).then(refresh)}>
            Accept
          </button>
          <button type="button" onClick={() => command(`decline ${id}`).then(refresh)}>
            Decline
          </button>
        </div>
      ))}
      {news.value.map((item) => (
        <div key={item.text} class={item.bad ? "notice refusal" : "notice"}>
          <p>{item.text}</p>
          <button type="button" class="quiet" aria-label="Dismiss" onClick={() => dismiss(item)}>
            ×
          </button>
        </div>
      ))}
    </aside>
  );
}
