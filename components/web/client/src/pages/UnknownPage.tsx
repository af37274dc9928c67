/** The page at an address that names nothing. */

import { t } from "../language/text";
import { Absent } from "../ui/Absent";
import { useTitle } from "../ui/title";

export function UnknownPage() {
  useTitle(t("No such page"));
  return <Absent fault={t("There is no page at this address. Check it for a slip, or start from the lobby.")} />;
}
