/** The poker table as one view shows it, with the viewer's seat at the bottom. */

import type { ComponentChildren } from "preact";
import { t } from "../language/text";
import { chips } from "../table/chips";
import { me } from "../xmpp/link";
import { Card } from "./Card";
import { Seat } from "./Seat";
import { type Sitter, sittersOfHand } from "./seats";
import { spotOf } from "./spots";
import { namePot } from "./story";
import { VARIANTS } from "./variants";
import type { HandView } from "./view";

interface Props {
  view: HandView;
  turn: number[];
  near: number;
  /** Who sits where, if not just the players of this hand. */
  sitters?: (Sitter | null)[];
  /** The countdown, which is shown on the seat that is to act. */
  timer?: ComponentChildren;
  /** What lies on the cloth while no hand does. */
  children?: ComponentChildren;
}

export function Felt({ view, turn, near, timer, children, sitters = sittersOfHand(view, view.players) }: Props) {
  const count = sitters.length;
  const winning = view.shown.flatMap(({ seat, best, low }) =>
    view.awards.filter((award) => award.seat === seat).flatMap(({ side }) => (side === "low" ? low : best)),
  );
  const held = VARIANTS[view.variant]?.streets.reduce((sum, { down = 0, up = 0 }) => sum + down + up, 0);
  return (
    <div class="felt" data-cards={held}>
      <div class="cloth" />
      {sitters.some((sitter) => sitter?.inHand) && (
        <div class="middle">
          {view.pot > 0 && <p class="pot">{t("Pot {amount}", { amount: <strong>{chips(view.pot)}</strong> })}</p>}
          <div class="community">
            {view.board.map((card) => (
              <Card key={card} card={card} dim={winning.length > 0 && !winning.includes(card)} />
            ))}
          </div>
          {view.pots.length > 1 && (
            <p class="pots">
              {view.pots.map(({ amount }, pot) => (
                <span key={pot}>
                  {namePot(pot, view.pots.length)} <strong>{chips(amount)}</strong>
                </span>
              ))}
            </p>
          )}
        </div>
      )}
      {children && <div class="middle card">{children}</div>}
      <ul aria-label={t("Seats")}>
        {sitters.map((sitter, seat) => (
          <li key={seat} style={spotOf((seat - near + count) % count, count)}>
            <Seat
              view={view}
              seat={seat}
              sitter={sitter}
              own={sitter?.player === me.value}
              toAct={turn.includes(seat)}
              winning={winning}
            >
              {turn.includes(seat) && timer}
            </Seat>
          </li>
        ))}
      </ul>
    </div>
  );
}
