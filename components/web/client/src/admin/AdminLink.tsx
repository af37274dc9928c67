/** The header's way to the administrators' page, with the number of open reports. Nobody else sees it. */

import { situation } from "../hall/situation";
import { t, tn } from "../language/text";
import { here, paths } from "../route";
import { Icon } from "../ui/Icon";

export function AdminLink() {
  const { admin, reports } = situation.value ?? {};
  if (!admin) return null;
  return (
    <a
      class="admin-link"
      href={paths.admin()}
      aria-current={here.value.pathname === paths.admin() ? "page" : undefined}
    >
      <Icon path="M12 3 5 6v5c0 4.5 2.8 8 7 10 4.2-2 7-5.5 7-10V6z" />
      <span class="word">{t("Admin")}</span>
      {reports ? (
        <span class="count">
          <span aria-hidden="true">{reports > 99 ? "99+" : reports}</span>
          <span class="unseen">{tn("{count} open report", "{count} open reports", reports)}</span>
        </span>
      ) : null}
    </a>
  );
}
