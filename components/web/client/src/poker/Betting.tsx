/** A turn to bet: a button for each legal verb, and the size of a bet by slider, number or share of the pot. */

import { useState } from "preact/hooks";
import { chips } from "../table/chips";
import { Press } from "../ui/Press";
import type { PokerView } from "./view";

const SHARES = [
  ["½ pot", 1 / 2],
  ["¾ pot", 3 / 4],
  ["Pot", 1],
] as const;
/** For each verb, the label of its button and its style, which also gives it a place of its own. */
const WAGERS: Record<string, [string, string]> = {
  bet: ["Bet {chips}", "brass"],
  raise: ["Raise to {chips}", "brass"],
  complete: ["Complete to {chips}", "brass"],
};
const OTHERS: typeof WAGERS = {
  fold: ["Fold", "fold"],
  check: ["Check", "primary"],
  call: ["Call {chips}", "primary"],
  "bring-in": ["Bring in {chips}", "primary"],
};

export function Betting({ view, onAct }: { view: PokerView; onAct(words: string): unknown }) {
  const [least, most] = [view.min_raise ?? 0, view.max_raise ?? 0];
  const [typed, setTyped] = useState(String(least));
  const within = (amount: number) => Math.max(least, Math.min(most, Math.round(amount) || least));
  const total = within(Number(typed));
  const stack = (view.stacks[view.seat ?? 0] ?? 0) + (view.bets[view.seat ?? 0] ?? 0);
  // Betting a share of the pot means calling, and then raising by that share of the pot with the call in it.
  const sizes = [
    ["Min", least],
    ...SHARES.map(
      ([label, share]) => [label, within(Math.max(...view.bets) + share * (view.pot + view.to_call))] as const,
    ),
    [most === stack ? "All in" : "Max", most],
  ] as const;
  const entry = {
    min: least,
    max: most,
    step: 1,
    onInput: (event: { currentTarget: HTMLInputElement }) => setTyped(event.currentTarget.value),
  };
  return (
    <>
      {least < most && (
        <div class="sizing">
          <div class="row fill small">
            {sizes.map(([label, amount]) => (
              <button key={label} type="button" onClick={() => setTyped(String(amount))}>
                {label}
              </button>
            ))}
          </div>
          <input type="range" aria-label="Bet size" {...entry} value={total} />
          <input
            type="number"
            aria-label="Bet amount"
            inputMode="numeric"
            {...entry}
            value={typed}
            onBlur={() => setTyped(String(total))}
          />
        </div>
      )}
      <div class="verbs">
        {view.legal.map((verb) => {
          const [label = verb, style] = WAGERS[verb] ?? OTHERS[verb] ?? [];
          return (
            <Press key={verb} class={style} onPress={() => onAct(verb in WAGERS ? `${verb} ${total}` : verb)}>
              {label.replace("{chips}", chips(verb in WAGERS ? total : view.to_call))}
            </Press>
          );
        })}
      </div>
    </>
  );
}
