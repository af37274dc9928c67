/** The small parts that a poker review shows in several places. */

import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { Card } from "../poker/Card";
import { type AllIn, gain, percent, tone } from "./model";

export const Cards = ({ cards }: { cards: string[] }) => (
  <span class="card-row">
    {cards.map((card) => (
      <Card key={card} card={card} />
    ))}
  </span>
);

export const Gain = ({ chips }: { chips: number }) => <strong class={`tag ${tone(chips)}`}>{gain(chips)}</strong>;

/** A share from 0 to 1, for the eye alone: its number stands beside it. */
export const Bar = ({ share }: { share: number }) => <span class="share" style={{ "--share": `${100 * share}%` }} />;

/** Each hand's equity at an all-in, or why there is none. */
export function Equities({ allIn }: { allIn: AllIn }) {
  return (
    <div class="equities">
      {allIn.board.length > 0 && (
        <p class="row aside">
          {tc("the shared cards in poker", "Board")} <Cards cards={allIn.board} />
        </p>
      )}
      {allIn.hands.length > 0 && (
        <ul>
          {allIn.hands.map(({ seat, cards, equity }, index) => (
            <li key={seat}>
              <Cards cards={cards} />
              <span class="whose">
                {index ? tc("whose cards", "Opponent") : tc("whose cards", "You")}
                <Bar share={equity} />
              </span>
              <strong>{percent(equity)}</strong>
            </li>
          ))}
        </ul>
      )}
      <p class="aside">
        {allIn.expected !== null && `${t("You could expect {amount}.", { amount: gain(allIn.expected) })} `}
        {local(allIn, "note")}
      </p>
    </div>
  );
}
