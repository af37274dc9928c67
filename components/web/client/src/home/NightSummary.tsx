/** Who has won and lost what at a home game. */

import { namesOf } from "../hall/names";
import { formatSigned } from "../language/formats";
import { t, tn } from "../language/text";
import { chips } from "../table/chips";
import { PlayerLink } from "../ui/PlayerLink";
import type { Summary } from "./night";

const countHands = (hands: number) => tn("{count} hand", "{count} hands", hands);

const tellBuyIns = (count: number, amount: string) =>
  tn("{count} buy-in for {amount}", "{count} buy-ins for {amount}", count, { amount });

function tellPot({ biggest_pot: pot }: Summary): string {
  if (!pot) return "";
  const facts = { amount: chips(pot.chips), number: pot.hand, names: namesOf(pot.winners) };
  if (!pot.winners.length) return t("The biggest pot, {amount} in hand {number}, was split.", facts);
  return t("The biggest pot, {amount} in hand {number}, went to {names}.", facts);
}

export function NightSummary({ summary }: { summary: Summary }) {
  if (!summary.hands) return <p class="muted">{t("No hand has been finished yet.")}</p>;
  return (
    <>
      <p>{`${countHands(summary.hands)}. ${tellPot(summary)}`}</p>
      <ul class="listing night" aria-label={t("Results")}>
        {summary.players.map(({ player, hands, buy_ins, bought, net }) => (
          <li key={player}>
            <div>
              <PlayerLink jid={player} />
              <span>{`${countHands(hands)} · ${tellBuyIns(buy_ins, chips(bought))}`}</span>
            </div>
            <strong class={`tag ${net > 0 ? "good" : net < 0 ? "bad" : ""}`}>
              {formatSigned(net).replace("-", "−")}
            </strong>
          </li>
        ))}
      </ul>
    </>
  );
}
