/** One seat at the felt: its cards, name, stack, bet and button. */

import type { ComponentChildren } from "preact";
import { capital, nameOf } from "../hall/names";
import type { TableView } from "../hall/protocol";
import { Card } from "./Card";
import { chips, type PokerView } from "./view";

export type FeltView = PokerView & Pick<TableView, "players" | "seats">;

interface Props {
  view: FeltView;
  seat: number;
  /** The seat's position round the table, clockwise from the bottom, from 0 to 1. */
  round: number;
  toAct: boolean;
  /** The cards of the winning hands, once there are any. */
  winning: string[];
  children: ComponentChildren;
}

/** A point on a rounded rectangle, which spaces seats more evenly than an ellipse does. */
function place(round: number) {
  const bulge = (value: number) => (Math.sign(value) * Math.abs(value) ** 0.7).toFixed(3);
  return { "--x": bulge(-Math.sin(2 * Math.PI * round)), "--y": bulge(Math.cos(2 * Math.PI * round)) };
}

function cardsOf(view: PokerView, seat: number): (string | null)[] {
  const shown = view.shown.find((hand) => hand.seat === seat)?.cards;
  if (shown || seat === view.seat) return shown ?? view.hole;
  const [held, up] = [view.held[seat] ?? 0, view.up[seat] ?? []];
  return held ? [...Array(Math.max(0, held - up.length)).fill(null), ...up] : [];
}

function noteOn(view: FeltView, seat: number): string {
  const last = view.history.findLast((deed) => deed.seat === seat && deed.street === view.street);
  const drew = view.history.findLast(
    (deed) => deed.seat === seat && deed.verb === "discard" && deed.street === view.street,
  );
  if (view.winnings[seat]) return `+${chips(view.winnings[seat])}`;
  if (view.seats?.[seat]?.out) return "Sitting out";
  if (view.folded.includes(seat)) return "Fold";
  if (view.awards.length) return "";
  if (view.stacks[seat] === 0) return "All in";
  return last && last === drew ? `Draws ${last.amount}` : capital(last?.verb ?? "");
}

export function Seat({ view, seat, round, toAct, winning, children }: Props) {
  const [jid, bet, cards, note] = [view.players[seat], view.bets[seat], cardsOf(view, seat), noteOn(view, seat)];
  const marks = {
    own: seat === view.seat,
    acting: toAct,
    winner: view.winnings[seat],
    idle: view.folded.includes(seat) || !view.order.includes(seat),
    empty: !jid,
    many: cards.length > 2,
  };
  const classes = Object.entries(marks).flatMap(([name, on]) => (on ? name : []));
  return (
    <li style={place(round)}>
      <div class={["seat", ...classes].join(" ")}>
        <div class="hand">
          {cards.map((card, index) => (
            <Card
              key={`${view.hand} ${card ?? index}`}
              card={card}
              dim={winning.length > 0 && !winning.includes(card ?? "")}
            />
          ))}
        </div>
        <div class="plate" title={jid ?? undefined}>
          <span class="clip">{jid ? nameOf(jid) : "Empty"}</span>
          {jid && <strong>{chips(view.stacks[seat] ?? view.seats?.[seat]?.stack ?? 0)}</strong>}
          {children}
          {view.button === seat && (
            <span class="dealer" role="img" aria-label="The button">
              D
            </span>
          )}
        </div>
        {jid && note && <span class="deed">{note}</span>}
      </div>
      {bet ? (
        <span class="bet">
          <span class="unseen">Bet: </span>
          {chips(bet)}
        </span>
      ) : null}
    </li>
  );
}
