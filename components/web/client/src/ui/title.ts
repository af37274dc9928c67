/** The tab's title: the page's own, after whatever waits for the user elsewhere. */

import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { situation } from "../hall/situation";
import { isAtATable, tableOnScreen, turnsElsewhere } from "../hall/whereabouts";
import { t, tc } from "../language/text";
import { hallName } from "../site";

const alert = computed(() => {
  if (tableOnScreen.value?.turn) return ""; // The page's own title says so.
  if (turnsElsewhere.value > 0) return isAtATable.value ? t("Your turn at another table") : t("Your turn");
  return situation.value?.received.length ? tc("noun", "Challenge") : "";
});

export function useTitle(title: string): void {
  useEffect(
    () =>
      alert.subscribe((first) => {
        document.title = [first, title, hallName].filter(Boolean).join(" · ");
      }),
    [title],
  );
}
