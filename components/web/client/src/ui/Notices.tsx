/** The news that floats over every page. */

import { dismiss, news } from "../hall/news";
import { t } from "../language/text";

export function Notices() {
  const item = news.value;
  return (
    <aside class="notices" aria-label={t("Notices")} aria-live="polite">
      {item && (
        <div key={item.text} class={item.bad ? "notice refusal" : "notice"}>
          <p>{item.text}</p>
          <button type="button" class="quiet" aria-label={t("Dismiss")} onClick={dismiss}>
            ×
          </button>
        </div>
      )}
    </aside>
  );
}
