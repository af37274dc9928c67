/** One seat at the felt: its cards, name, stack, bet and button. */

import type { ComponentChildren } from "preact";
import { GUEST_MARK, isGuest, nameOf } from "../hall/names";
import { t, tc } from "../language/text";
import { ReportButton } from "../moderation/ReportButton";
import { chips } from "../table/chips";
import { Card } from "./Card";
import type { Sitter } from "./seats";
import { labelAction } from "./story";
import type { PokerView } from "./view";

const ABSENCES = {
  "sat-out": tc("poker seat", "Sitting out"),
  "timed-out": tc("poker seat", "Timed out"),
  broke: tc("poker seat", "No chips"),
  leaving: tc("poker seat", "Leaving"),
  // Translators: has left the table. A seat's labels have room for about 12 letters.
  left: tc("poker seat", "Left"),
};

interface Props {
  view: PokerView;
  seat: number;
  sitter: Sitter | null;
  own: boolean;
  toAct: boolean;
  /** The cards of the winning hands, once there are any. */
  winning: string[];
  children: ComponentChildren;
}

/** The down-cards come first. Of the viewer's own, those that everyone can see are set apart. */
function Hand({ view, seat, winning }: Pick<Props, "view" | "seat" | "winning">) {
  const shown = view.shown.find((hand) => hand.seat === seat)?.cards;
  const known = shown ?? (seat === view.seat ? view.hole : null);
  const up = known || view.held[seat] ? (view.up[seat] ?? []) : [];
  const down: (string | null)[] =
    known?.filter((card) => !up.includes(card)) ?? Array((view.held[seat] ?? 0) - up.length).fill(null);
  const draw = (cards: (string | null)[]) =>
    cards.map((card, index) => (
      <Card key={`${view.hand} ${card ?? index}`} card={card} dim={!!winning.length && !winning.includes(card ?? "")} />
    ));
  if (shown || !known || !up.length) return <>{draw([...down, ...up])}</>;
  return (
    <>
      {draw(down)}
      <figure>
        <figcaption>{tc("poker seat", "Face up")}</figcaption>
        {draw(up)}
      </figure>
    </>
  );
}

/** A plate is narrow, so a guest's mark is a sign beside the name, and is never cut off with it. */
function Name({ jid }: { jid: string }) {
  const name = nameOf(jid);
  if (!isGuest(jid) || !name.endsWith(GUEST_MARK)) return <span class="clip">{name}</span>;
  return (
    <span class="guest-name">
      <span class="clip">{name.slice(0, -GUEST_MARK.length)}</span>
      <svg class="icon" viewBox="0 0 24 24" role="img">
        <title>{t("A guest")}</title>
        <path d="M12 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21a8 7 0 0 1 16 0" />
      </svg>
    </span>
  );
}

function noteOn(view: PokerView, seat: number, { inHand, out }: Sitter): string {
  if (inHand && view.winnings[seat]) return `+${chips(view.winnings[seat])}`;
  if (out) return ABSENCES[out];
  if (!inHand) return "";
  if (view.folded.includes(seat)) return tc("poker seat", "Fold");
  if (view.awards.length) return "";
  if (view.stacks[seat] === 0) return tc("poker", "All in");
  const last = view.history.findLast((action) => action.seat === seat && action.street === view.street);
  return last ? labelAction(last) : "";
}

export function Seat({ view, seat, sitter, own, toAct, winning, children }: Props) {
  const [inHand, note] = [sitter?.inHand, sitter && noteOn(view, seat, sitter)];
  const bet = inHand ? view.bets[seat] : 0;
  const marks = {
    own,
    acting: toAct,
    winner: inHand && view.winnings[seat],
    idle: !inHand || view.folded.includes(seat),
    empty: !sitter,
  };
  const classes = Object.entries(marks).flatMap(([name, on]) => (on ? name : []));
  return (
    <div class={["seat", ...classes].join(" ")}>
      <div class="hand">{inHand && <Hand view={view} seat={seat} winning={winning} />}</div>
      <div class="plate" title={sitter?.player}>
        {sitter ? <Name jid={sitter.player} /> : <span>{tc("poker seat", "Empty")}</span>}
        {sitter && <strong>{chips(sitter.stack)}</strong>}
        {sitter?.bot && (
          <svg class="icon bot" viewBox="0 0 24 24" role="img">
            <title>{t("A bot")}</title>
            <path d="M4 9h16v11H4zM12 9V4M9 14v1M15 14v1" />
          </svg>
        )}
        {sitter && !own && !sitter.bot && <ReportButton suspect={{ jid: sitter.player }} small />}
        {view.button === seat && (inHand || view.pot > 0) && (
          <span class="dealer" role="img" aria-label={tc("poker seat", "The button")}>
            {tc("letter on the dealer button", "D")}
          </span>
        )}
      </div>
      <div class="tags">
        {children}
        {note && !toAct && <span class="deed">{note}</span>}
        {bet ? (
          <span class="bet">
            <span class="unseen">{tc("poker seat", "Bet:")} </span>
            {chips(bet)}
          </span>
        ) : null}
      </div>
    </div>
  );
}
