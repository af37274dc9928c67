/** The mark that this browser has checked the deal. A failure stays up for as long as the table is on the page. */

import { useEffect, useRef, useState } from "preact/hooks";
import { audit } from "./audit";
import type { PokerView } from "./view";

/** Without `ordered`, views may come in any order, as when stepping back through a replay. */
export function Verified({ view, ordered = false }: { view: PokerView; ordered?: boolean }) {
  const earlier = useRef<PokerView | null>(null);
  const [passed, setPassed] = useState(0);
  const [fault, setFault] = useState("");
  useEffect(() => {
    if (!view.hand) return;
    const complaint = audit(ordered ? earlier.current : null, view);
    if (complaint) setFault(`Hand ${view.hand} failed its check. ${complaint}`);
    else setPassed(view.hand);
    earlier.current = view;
  }, [view, ordered]);
  if (fault)
    return (
      <p role="alert" class="verified bad">
        {fault}
      </p>
    );
  if (!view.hand) return null;
  return (
    <details class="verified">
      <summary>{passed === view.hand ? "✓ Deal verified" : "Checking the deal…"}</summary>
      <p>
        Your browser checks every card that you see against the deck that the hall committed to before the hand. That
        shows that no card was changed, not that the shuffle was fair.
      </p>
      <code>{view.commitment}</code>
    </details>
  );
}
