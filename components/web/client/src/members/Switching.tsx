/** Holds back a form that would sign in as someone else, while that would cost the user a game. */

import type { ComponentChildren } from "preact";
import { situation } from "../hall/situation";
import { isLiveGame } from "../hall/whereabouts";
import { t } from "../language/text";
import { paths } from "../route";
import { member } from "../xmpp/identity";

/** `becoming` is the account that the form signs in to, if that is known. */
export function Switching({ becoming, children }: { becoming?: string | null; children: ComponentChildren }) {
  const tables = member && member === becoming ? [] : (situation.value?.tables ?? []);
  const live = tables.find(isLiveGame);
  if (live) {
    return (
      <>
        <p role="status">
          {t(
            "You are in a game, which would go on without you. Finish it or leave the table first: nothing is used up meanwhile, and the form will then show here.",
          )}
        </p>
        <a class="button primary" href={paths.table(live.table)} target="_blank" rel="noopener">
          {t("Open the game in a new tab")}
        </a>
      </>
    );
  }
  return (
    <>
      {!member && tables.length > 0 && (
        <p class="muted">{t("Your games as a guest do not carry over to an account.")}</p>
      )}
      {children}
    </>
  );
}
