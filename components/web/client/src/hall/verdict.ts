/** A finished game's result, as one sentence. */
import { t } from "../language/text";
import { local } from "../language/twins";
import { me } from "../xmpp/link";
import { namesOf } from "./names";
import type { Outcome } from "./protocol";

export function verdict(outcome: Outcome, players: (string | null)[]): string {
  const [{ scores }, reason] = [outcome, local(outcome, "reason")];
  if (!scores.length) return t("The game was aborted");
  // With nobody to beat, a score is no win.
  if (scores.length === 1) return t("Game over by {reason}", { reason });
  const best = Math.max(...scores);
  const winners = players.filter((_, seat) => scores[seat] === best);
  const isDrawn = winners.length === scores.length || (winners.length > 1 && best === 0.5);
  // Translators: a reason is a noun with no article, such as "stalemate" or "resignation".
  if (isDrawn) return t("Draw by {reason}", { reason });
  if (winners.includes(me.value)) {
    return winners.length > 1 ? t("You share the win by {reason}", { reason }) : t("You win by {reason}", { reason });
  }
  const values = { names: namesOf(winners), reason };
  return winners.length > 1 ? t("{names} share the win by {reason}", values) : t("{names} wins by {reason}", values);
}
