/** The placeholder for a page that is loading, or the reason why it cannot load. */

import { t } from "../language/text";

export function Placeholder({ fault }: { fault: string }) {
  if (!fault)
    return (
      <p class="absent muted" role="status">
        {t("Loading…")}
      </p>
    );
  return (
    <div class="absent">
      <h1>{t("Nothing to show")}</h1>
      <p role="alert">{fault}</p>
      <a class="button primary" href="/">
        {t("Back to the lobby")}
      </a>
    </div>
  );
}
