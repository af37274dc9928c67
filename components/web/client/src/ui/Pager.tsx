/** Steps through a list that comes a page at a time. */

import { t, tc } from "../language/text";

export function Pager({ page, more, onTurn }: { page: number; more: boolean | undefined; onTurn(page: number): void }) {
  if (page === 1 && !more) return null;
  return (
    <div class="row spread">
      <button type="button" disabled={page === 1} onClick={() => onTurn(page - 1)}>
        {tc("page", "Previous")}
      </button>
      <span class="muted">{t("Page {page}", { page })}</span>
      <button type="button" disabled={!more} onClick={() => onTurn(page + 1)}>
        {tc("page", "Next")}
      </button>
    </div>
  );
}
