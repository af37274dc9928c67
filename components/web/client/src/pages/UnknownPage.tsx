/** The page at an address that names nothing. */

import { t } from "../language/text";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/title";

export function UnknownPage() {
  useTitle(t("No such page"));
  return <Placeholder fault={t("There is no page at this address. Check it for a slip, or start from the lobby.")} />;
}
