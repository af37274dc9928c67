/** A turn to draw: choose the cards to throw, or none. */

import { useState } from "preact/hooks";
import { t, tc } from "../language/text";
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
            // Translators: read aloud. {card} has no article, as in "queen of hearts".
            aria-label={t("Throw the {card}", { card: sayCard(card) })}
            aria-pressed={thrown.includes(card)}
            onClick={() => toggle(card)}
          >
            <Card card={card} dim={thrown.includes(card)} />
          </button>
        ))}
      </div>
      <div class="verbs">
        <p class="muted">{t("Pick the cards to throw.")}</p>
        <Press class="primary" onPress={() => onAct(thrown.length ? `discard ${thrown.join(" ")}` : "pat")}>
          {thrown.length
            ? tc("poker button: change so many cards", "Discard {count}", { count: thrown.length })
            : tc("poker button: change no cards", "Stand pat")}
        </Press>
      </div>
    </>
  );
}
