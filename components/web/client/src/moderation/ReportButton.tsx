/** The button that opens the dialog for reporting someone. */

import { t, tc } from "../language/text";
import { Icon } from "../ui/Icon";
import { nameOfSuspect, reporting, type Suspect } from "./ReportDialog";

interface Props {
  suspect: Suspect;
  /** The address of the table at which they were seen. */
  place?: string;
  /** A flag alone, for beside a name. */
  small?: boolean;
}

export function ReportButton({ suspect, place, small = false }: Props) {
  const label = t("Report {name}", { name: nameOfSuspect(suspect) });
  const open = () => {
    reporting.value = { suspect, place };
  };
  return (
    <button type="button" class={small ? "flag" : undefined} aria-label={label} title={label} onClick={open}>
      <Icon path="M6 21V4h12l-3 4.5 3 4.5H6" />
      {!small && tc("verb", "Report")}
    </button>
  );
}
