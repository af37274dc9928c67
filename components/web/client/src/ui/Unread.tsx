/** Talk that came while its chat was off the screen, as it is on a phone, and the header's button that leads there. */

import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/text";

/** The chat that has such talk. */
const unread = signal<HTMLElement | null>(null);

/** Returns a ref for a chat's element. `latest` is the key of the last line that the user should not miss. */
export function useUnread(latest: string | undefined) {
  const chat = useRef<HTMLElement>(null);
  const [inSight, setInSight] = useState(true);
  const [read, setRead] = useState(latest);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => setInSight((seen.at(-1)?.intersectionRatio ?? 0) >= 0.5), {
      threshold: 0.5,
    });
    if (chat.current) observer.observe(chat.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (inSight) setRead(latest);
    else if (latest && latest !== read) unread.value = chat.current;
    return () => {
      unread.value = null;
    };
  }, [inSight, latest, read]);
  return chat;
}

export function UnreadButton() {
  const chat = unread.value;
  return (
    chat && (
      <button type="button" class="alert" onClick={() => chat.scrollIntoView({ block: "nearest" })}>
        {t("New talk")}
      </button>
    )
  );
}
