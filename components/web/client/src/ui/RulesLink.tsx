/** The link to the club's rules and contact, named for what it has written. */

import { t } from "../language/text";
import { paths } from "../route";
import { site } from "../site";

const { rules, contact } = site.hall;
const label = rules && contact ? t("Rules and contact") : rules ? t("Rules") : contact && t("Contact");

export const RulesLink = () => (label ? <a href={paths.rules}>{label}</a> : null);
