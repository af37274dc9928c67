/** One hand, told line by line from its view. */

import { nameOf } from "../hall/names";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { chips } from "../table/chips";
import { Scroll } from "../ui/Scroll";
import { Card } from "./Card";
import { tellAction } from "./story";
import { type Street, VARIANTS } from "./variants";
import type { HandView } from "./view";
import { Winners } from "./Winners";

const Cards = ({ cards }: { cards: string[] }) => (
  <>
    {cards.map((card) => (
      <Card key={card} card={card} />
    ))}
  </>
);

/** One street: its cards that everyone saw, and its betting. */
function Round({ view, street, earlier }: { view: HandView; street: Street; earlier: Street[] }) {
  const before = (kind: "board" | "up") => earlier.reduce((sum, one) => sum + (one[kind] ?? 0), 0);
  // Stud has a shared card only when the deck runs out, on its last street.
  const shared = street.board ?? (street.down && earlier.length ? 1 : 0);
  const { returned, players } = view;
  return (
    <>
      <h3>
        {street.title} <Cards cards={view.board.slice(before("board"), before("board") + shared)} />
      </h3>
      {street.up && (
        <p class="up-cards">
          {view.order.map((seat) => {
            const card = view.up[seat]?.[before("up")];
            return (
              card && (
                <span key={seat}>
                  {nameOf(players[seat])} <Card card={card} />
                </span>
              )
            );
          })}
        </p>
      )}
      {view.history.map(
        (action, index) => action.street === street.name && <p key={index}>{tellAction(view, action)}</p>,
      )}
      {returned?.street === street.name && (
        <p>
          {t("{name} takes back {amount}, which nobody called", {
            name: nameOf(players[returned.seat]),
            amount: chips(returned.amount),
          })}
        </p>
      )}
    </>
  );
}

export function HandLog({ view }: { view: HandView }) {
  const streets = VARIANTS[view.variant]?.streets ?? [];
  const dealt = streets.slice(0, 1 + streets.findIndex(({ name }) => name === view.street));
  if (!view.hand) return null;
  return (
    <div class="hand-log">
      <Scroll key={view.hand} label={t("This hand")} last={view}>
        <h2>{t("Hand {number}", { number: view.hand })}</h2>
        {view.ante > 0 && <p>{t("Everyone antes {amount}", { amount: chips(view.ante) })}</p>}
        {dealt.map((street, index) => (
          <Round key={street.name} view={view} street={street} earlier={dealt.slice(0, index)} />
        ))}
        {view.shown.length > 0 && <h3>{tc("hands at a showdown", "Shown")}</h3>}
        {view.shown.map((hand) => (
          <p key={hand.seat}>
            {nameOf(view.players[hand.seat])} <Cards cards={hand.cards} /> {local(hand, "name")}
          </p>
        ))}
        <Winners view={view} />
      </Scroll>
    </div>
  );
}
