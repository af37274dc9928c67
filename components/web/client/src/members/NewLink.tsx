/** A link that has just been made, for an administrator to pass on. The hall cannot show it again. */

import { t } from "../language/text";
import { local } from "../language/twins";
import { CopyField } from "../ui/CopyField";

export interface MadeLink {
  id: string;
  url: string;
  about: string;
}

export function NewLink({ link }: { link: MadeLink }) {
  return (
    <div class="new-link" role="status">
      <p>{local(link, "about")}</p>
      <CopyField label={t("Copy it now: it is shown once")} link={link.url} />
    </div>
  );
}
