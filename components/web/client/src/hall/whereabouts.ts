/** The situation as it looks from the page on screen: what the user is busy with here, and what waits elsewhere. */

import { computed } from "@preact/signals";
import { here, paths } from "../route";
import { type OwnTable, situation } from "./situation";

export const isOnScreen = (one: OwnTable) => here.value.pathname.toLowerCase() === paths.table(one.table);

/** Whether the page is a table's, where the user may only be watching. */
export const isAtATable = computed(() => here.value.pathname.startsWith(paths.table("")));
/** The user's own table whose page this is. */
export const tableOnScreen = computed(() => situation.value?.tables.find(isOnScreen));
export const tablesElsewhere = computed(() => situation.value?.tables.filter((one) => !isOnScreen(one)) ?? []);

export const isLiveGame = (one?: OwnTable) => Boolean(one?.live && one.status === "playing");
export const isPlayingLive = computed(() => isLiveGame(tableOnScreen.value));

/** At how many other tables it is the user's turn. */
export const turnsElsewhere = computed(() => (situation.value?.turns ?? 0) - (tableOnScreen.value?.turn ? 1 : 0));
