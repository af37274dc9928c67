/** A turn to bet: a button for each legal verb, and the size of a bet by slider, number or share of the pot. */

import { useState } from "preact/hooks";
import { readWhole } from "../language/numbers";
import { t, tc } from "../language/text";
import { chips } from "../table/chips";
import { Press } from "../ui/Press";
import type { PokerView } from "./view";

const SHARES = [
  [t("½ pot"), 1 / 2],
  [t("¾ pot"), 3 / 4],
  [tc("size of a bet", "Pot"), 1],
] as const;
/** For each verb, the label of its button and its style, which also gives it a place of its own. */
const WAGERS: Record<string, [label: (amount: string) => string, style: string]> = {
  bet: [(amount) => tc("poker button", "Bet {amount}", { amount }), "brass"],
  raise: [(amount) => tc("poker button", "Raise to {amount}", { amount }), "brass"],
  // Translators: in stud, to raise the bring-in to a full bet.
  complete: [(amount) => tc("poker button", "Complete to {amount}", { amount }), "brass"],
};
const OTHERS: typeof WAGERS = {
  fold: [() => tc("poker button", "Fold"), "fold"],
  check: [() => tc("poker button", "Check"), "primary"],
  call: [(amount) => tc("poker button", "Call {amount}", { amount }), "primary"],
  // Translators: to pay stud's forced first bet.
  "bring-in": [(amount) => tc("poker button", "Bring in {amount}", { amount }), "primary"],
};

export function Betting({ view, onAct }: { view: PokerView; onAct(words: string): unknown }) {
  const [least, most] = [view.min_raise ?? 0, view.max_raise ?? 0];
  const [typed, setTyped] = useState(String(least));
  const within = (amount: number) => Math.max(least, Math.min(most, Math.round(amount) || least));
  const meant = readWhole(typed);
  const unreadable = least < most && meant === undefined;
  const total = within(meant ?? least);
  const stack = (view.stacks[view.seat ?? 0] ?? 0) + (view.bets[view.seat ?? 0] ?? 0);
  // Betting a share of the pot means calling, and then raising by that share of the pot with the call in it.
  const sizes = [
    [tc("size of a bet", "Min"), least],
    ...SHARES.map(
      ([label, share]) => [label, within(Math.max(...view.bets) + share * (view.pot + view.to_call))] as const,
    ),
    [most === stack ? tc("poker", "All in") : tc("size of a bet", "Max"), most],
  ] as const;
  const onInput = (event: { currentTarget: HTMLInputElement }) => setTyped(event.currentTarget.value);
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
          <input type="range" aria-label={t("Bet size")} min={least} max={most} value={total} onInput={onInput} />
          <input
            aria-label={t("Bet amount")}
            inputMode="numeric"
            autocomplete="off"
            aria-invalid={unreadable}
            value={typed}
            onInput={onInput}
            onBlur={() => unreadable || setTyped(String(total))}
          />
        </div>
      )}
      <div class="verbs">
        {view.legal.map((verb) => {
          const [label, style] = WAGERS[verb] ?? OTHERS[verb] ?? [];
          const wager = verb in WAGERS;
          const lacksAmount = wager && unreadable;
          return (
            <Press
              key={verb}
              class={style}
              disabled={lacksAmount}
              onPress={() => onAct(wager ? `${verb} ${total}` : verb)}
            >
              {label?.(lacksAmount ? "…" : chips(wager ? total : view.to_call)) ?? verb}
            </Press>
          );
        })}
      </div>
    </>
  );
}
