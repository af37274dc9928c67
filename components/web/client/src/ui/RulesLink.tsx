/** The link to the club's rules and contact, named for what it has written. */

import { paths } from "../route";
import { site } from "../site";

const { rules, contact } = site.hall;
const label = rules && contact ? "Rules and contact" : rules ? "Rules" : contact && "Contact";

export const RulesLink = () => (label ? <a href={paths.rules}>{label}</a> : null);
