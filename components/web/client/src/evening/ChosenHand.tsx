/** One hand of a poker review, told in full with the user's own cards. */

import { useRef } from "preact/hooks";
import { inquire } from "../hall/commands";
import { useLoaded } from "../hall/loading";
import { t } from "../language/text";
import { local } from "../language/twins";
import { HandLog } from "../poker/HandLog";
import { paths } from "../route";
import type { HandRow, RetoldHand } from "./model";
import { Cards, Equities, Gain } from "./parts";

const SETTLE_MS = 120;

/** The hall sends a few hands at a time, and they are kept. One that is only passed on the way is not asked for. */
function useHand(id: string, number: number) {
  const [kept, wanted] = [useRef(new Map<number, RetoldHand>()).current, useRef(number)];
  wanted.current = number;
  const words = `review ${id} ${number}`;
  const { fault } = useLoaded(kept.has(number) ? null : words, async () => {
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (wanted.current !== number) return;
    for (const hand of (await inquire<{ hands: RetoldHand[] }>(words)).hands) kept.set(hand.number, hand);
  });
  return { hand: kept.get(number), fault };
}

interface Props {
  id: string;
  row: HandRow;
  onPrevious: (() => void) | undefined;
  onNext: (() => void) | undefined;
}

export function ChosenHand({ id, row: [number, net, , , cards], onPrevious, onNext }: Props) {
  const { hand, fault } = useHand(id, number);
  return (
    <section class="card chosen-hand" aria-label={t("Hand {number}", { number })}>
      <div class="row spread">
        <Cards cards={cards.split(" ")} />
        <Gain chips={net} />
      </div>
      <div class="row fill small">
        <button type="button" disabled={!onPrevious} onClick={onPrevious}>
          {t("Previous hand")}
        </button>
        <button type="button" disabled={!onNext} onClick={onNext}>
          {t("Next hand")}
        </button>
      </div>
      {hand ? (
        <HandLog view={{ ...hand.view, players: hand.players }} />
      ) : (
        <p class="hand-log muted" role="status">
          {fault || t("Loading…")}
        </p>
      )}
      {hand?.abridged && <p class="aside">{t("The first actions of this long hand are only in its replay.")}</p>}
      {hand && hand.draws.length > 1 && (
        <>
          <h3>{t("Your cards, from the deal to your last draw")}</h3>
          <ol>
            {hand.draws.map((held) => (
              <li key={held.join()}>
                <Cards cards={held} />
              </li>
            ))}
          </ol>
        </>
      )}
      {hand?.all_in && (
        <>
          <h3>{t("All in ({street})", { street: local(hand.all_in, "heading") })}</h3>
          <Equities allIn={hand.all_in} />
        </>
      )}
      {hand && (
        <a class="button" href={paths.game(hand.table, hand.at_table)}>
          {t("Replay this hand")}
        </a>
      )}
    </section>
  );
}
