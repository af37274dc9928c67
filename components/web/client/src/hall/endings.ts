/** Tells the user of what would only vanish: a live game that ends while they are on another page, a ban or a mute. */

import { effect, untracked } from "@preact/signals";
import { t } from "../language/text";
import { local } from "../language/twins";
import { nameOf } from "./names";
import { tell } from "./news";
import { type OwnTable, situation } from "./situation";
import { isLiveGame, isOnScreen, isPlayingLive } from "./whereabouts";

export function tellEndings(): void {
  followLiveGames();
  followSanction();
}

function followSanction(): void {
  let held: "ban" | "mute" | undefined;
  effect(() => {
    if (!situation.value) return;
    const kind = situation.value.sanction?.kind;
    // A mute that gives way to a ban may still hold.
    if (held && kind !== held && kind !== "ban")
      untracked(() => tell(held === "ban" ? t("The ban on you is over.") : t("The mute on you is over.")));
    held = kind;
  });
}

function followLiveGames(): void {
  let games: OwnTable[] = [];
  effect(() => {
    const now = situation.value;
    if (!now) return;
    const ended = games.find(({ table }) => !now.tables.some((one) => one.table === table));
    games = now.tables.filter(isLiveGame);
    // Where the list is cut short, a game may have left only the list.
    if (ended && now.tables.length === now.seated) untracked(() => tellEnding(ended));
  });
}

/** Says that a game is over. It is silent for poker, and during another live game, whose clock it would cover. */
function tellEnding(ended: OwnTable): void {
  if (!ended.opponent || ended.game === "poker" || isOnScreen(ended) || isPlayingLive.value) return;
  tell(
    t("Your game of {title} against {name} is over.", { title: local(ended, "title"), name: nameOf(ended.opponent) }),
  );
}
