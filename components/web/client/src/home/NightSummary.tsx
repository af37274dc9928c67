/** Who has won and lost what at a home game. */

import { namesOf } from "../hall/names";
import { chips } from "../table/chips";
import { PlayerLink } from "../ui/PlayerLink";
import type { Summary } from "./night";

const counted = (count: number, thing: string) => `${chips(count)} ${thing}${count === 1 ? "" : "s"}`;

function tellPot({ biggest_pot: pot }: Summary): string {
  if (!pot) return "";
  const fate = pot.winners.length ? `went to ${namesOf(pot.winners)}` : "was split";
  return `The biggest pot, ${chips(pot.chips)} in hand ${pot.hand}, ${fate}.`;
}

export function NightSummary({ summary }: { summary: Summary }) {
  if (!summary.hands) return <p class="muted">No hand has been finished yet.</p>;
  return (
    <>
      <p>{`${counted(summary.hands, "hand")}. ${tellPot(summary)}`}</p>
      <ul class="listing night" aria-label="Results">
        {summary.players.map(({ player, hands, buy_ins, bought, net }) => (
          <li key={player}>
            <div>
              <PlayerLink jid={player} />
              <span>{`${counted(hands, "hand")} · ${counted(buy_ins, "buy-in")} for ${chips(bought)}`}</span>
            </div>
            <strong class={`tag ${net > 0 ? "good" : net < 0 ? "bad" : ""}`}>
              {net.toLocaleString("en", { signDisplay: "exceptZero" }).replace("-", "−")}
            </strong>
          </li>
        ))}
      </ul>
    </>
  );
}
