/** The forced bets, and in a sit-and-go when they rise. They stand in the felt's upper corners. */

import { t, tc, tn } from "../language/text";
import { chips } from "../table/chips";
import { VARIANTS } from "./variants";
import type { PokerView } from "./view";

function tellRise({ level, hand }: PokerView): string {
  if (!level?.last) return "";
  const left = level.last - hand;
  if (left === 0) return tc("level of blinds", "Its last hand");
  return tn("{count} more hand", "{count} more hands", left);
}

export function Stakes({ view, ownChips, closed }: { view: PokerView; ownChips?: boolean; closed?: boolean }) {
  const [small, big] = [chips(view.blinds[0]), chips(view.blinds[1])];
  const variant = VARIANTS[view.variant];
  return (
    <div class="stakes">
      <p>
        <strong>
          {variant?.streets[0].up
            ? t("Bring-in {amount}", { amount: small })
            : t("Blinds {small}/{big}", { small, big })}
        </strong>
        {view.ante > 0 && t("Ante {amount}", { amount: chips(view.ante) })}
      </p>
      {ownChips && !view.level && (
        <p>
          {/* Translators: the table plays with free chips of its own. */}
          <strong>{t("Own chips")}</strong>
          {t("Not from wallets")}
        </p>
      )}
      {view.level && (
        <p>
          <strong>{tc("level of blinds", "Level {number}", { number: view.level.number })}</strong>
          {!closed && tellRise(view)}
        </p>
      )}
    </div>
  );
}
