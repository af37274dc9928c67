/** A rematch that is a new challenge, as after a duel for chips. While one is open, the bar of what is waiting has it. */

import { actIq } from "../hall/commands";
import { askForGame } from "../hall/newGames";
import { complain } from "../hall/news";
import { may } from "../hall/rights";
import { situation } from "../hall/situation";
import { askAround } from "../hall/tables";
import { t } from "../language/text";
import { Press } from "../ui/Press";
import { me } from "../xmpp/link";
import type { ChipState } from "./chips";

export function offersRematch({ view: { hall, players } }: ChipState): boolean {
  const { sent = [], received = [] } = situation.value ?? {};
  const isOpen = [...sent, ...received].some(({ from, to }) => to && players.includes(from) && players.includes(to));
  return Boolean(hall.rematch) && players.includes(me.value) && may("play") && !isOpen;
}

export function Rematch({ state }: { state: ChipState }) {
  const send = (words: string) => askAround(state.table, (to) => actIq(to, words));
  return (
    <Press class="primary" onPress={() => askForGame("rematch", send).catch(complain)}>
      {t("Rematch")}
    </Press>
  );
}
