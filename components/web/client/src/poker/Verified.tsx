/** The mark that this browser has checked the deal. A failure stays up for as long as the table is on the page. */

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../language/text";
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
    // Translators: the browser could not verify that the cards were dealt from the committed deck.
    if (complaint) setFault(`${t("Hand {number} failed its check.", { number: view.hand })} ${complaint}`);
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
      {/* Translators: a deal is the dealing of one hand's cards. */}
      <summary>{passed === view.hand ? `✓ ${t("Deal verified")}` : t("Checking the deal…")}</summary>
      <p>
        {t(
          "Your browser checks every card that you see against the deck that the hall committed to before the hand. That shows that no card was changed, not that the shuffle was fair.",
        )}
      </p>
      <code>{view.commitment}</code>
    </details>
  );
}
