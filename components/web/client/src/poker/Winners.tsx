/** Who has won each pot of a hand. It is empty until the hand is over. */

import { t } from "../language/text";
import { namePot, tellAward } from "./story";
import type { HandView } from "./view";

export function Winners({ view }: { view: HandView }) {
  const pots = 1 + Math.max(...view.awards.map(({ pot }) => pot));
  return (
    <>
      {view.awards.map((award, index) => (
        <p key={index} class="won">
          {pots > 1 && <span class="muted">{t("{pot}:", { pot: namePot(award.pot, pots) })} </span>}
          {tellAward(view, award)}
        </p>
      ))}
    </>
  );
}
