/** The poker table as one view shows it, with the viewer's seat at the bottom. */

import type { ComponentChildren } from "preact";
import { nameOf } from "../hall/names";
import { Card } from "./Card";
import { type FeltView, Seat } from "./Seat";
import { tellWinners } from "./story";
import { chips } from "./view";

interface Props {
  view: FeltView;
  turn: number[];
  near: number;
  /** The countdown, which is shown on the seat that is to act. */
  timer?: ComponentChildren;
}

export function Felt({ view, turn, near, timer }: Props) {
  const count = view.players.length;
  const winning = view.shown.flatMap(({ seat, best, low }) =>
    view.awards.filter((award) => award.seat === seat).flatMap(({ side }) => (side === "low" ? low : best)),
  );
  return (
    <div class={count > 6 ? "felt crowded" : "felt"}>
      <div class="cloth" />
      <div class="middle">
        {view.pot > 0 && (
          <p class="pot">
            Pot <strong>{chips(view.pot)}</strong>
          </p>
        )}
        <div class="community">
          {view.board.map((card) => (
            <Card key={card} card={card} dim={winning.length > 0 && !winning.includes(card)} />
          ))}
        </div>
        {view.pots.length > 1 && (
          <p class="pots">
            {view.pots.map(({ amount }, index) => `${index ? "Side" : "Main"} ${chips(amount)}`).join(" · ")}
          </p>
        )}
        {tellWinners(view, view.players.map(nameOf)).map((line) => (
          <p key={line} class="won">
            {line}
          </p>
        ))}
      </div>
      <ul aria-label="Seats">
        {view.players.map((_, seat) => (
          <Seat
            key={seat}
            view={view}
            seat={seat}
            round={((seat - near + count) % count) / count}
            toAct={turn.includes(seat)}
            winning={winning}
          >
            {turn.includes(seat) && timer}
          </Seat>
        ))}
      </ul>
    </div>
  );
}
