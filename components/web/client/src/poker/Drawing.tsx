/** A turn to draw: choose the cards to throw, or none. */

import { useState } from "preact/hooks";
import { Press } from "../ui/Press";
import { Card, sayCard } from "./Card";

export function Drawing({ hole, onAct }: { hole: string[]; onAct(words: string): unknown }) {
  const [thrown, setThrown] = useState<string[]>([]);
  const toggle = (card: string) =>
    setThrown(thrown.includes(card) ? thrown.filter((other) => other !== card) : [...thrown, card]);
  return (
    <>
      <div class="row drawing">
        {hole.map((card) => (
          <button
            key={card}
            type="button"
            aria-label={`Throw the ${sayCard(card)}`}
            aria-pressed={thrown.includes(card)}
            onClick={() => toggle(card)}
          >
            <Card card={card} dim={thrown.includes(card)} />
          </button>
        ))}
      </div>
      <div class="verbs">
        <p class="muted">Pick the cards to throw.</p>
        <Press class="primary" onPress={() => onAct(thrown.length ? `discard ${thrown.join(" ")}` : "pat")}>
          {thrown.length ? `Discard ${thrown.length}` : "Stand pat"}
        </Press>
      </div>
    </>
  );
}
