/** The forced bets, and in a sit-and-go when they rise. They stand in the felt's upper corners. */

import { chips } from "../table/chips";
import { VARIANTS } from "./variants";
import type { PokerView } from "./view";

function tellRise({ level, hand }: PokerView): string {
  if (!level?.last) return "";
  const left = level.last - hand;
  if (left === 0) return "Its last hand";
  return left === 1 ? "1 more hand" : `${left} more hands`;
}

export function Stakes({ view, ownChips, closed }: { view: PokerView; ownChips?: boolean; closed?: boolean }) {
  const [small, big] = view.blinds.map(chips);
  const variant = VARIANTS[view.variant];
  return (
    <div class="stakes">
      <p>
        <strong>{variant?.streets[0].up ? `Bring-in ${small}` : `Blinds ${small}/${big}`}</strong>
        {view.ante > 0 && `Ante ${chips(view.ante)}`}
      </p>
      {ownChips && !view.level && (
        <p>
          <strong>Own chips</strong>
          Not from wallets
        </p>
      )}
      {view.level && (
        <p>
          <strong>{`Level ${view.level.number}`}</strong>
          {!closed && tellRise(view)}
        </p>
      )}
    </div>
  );
}
