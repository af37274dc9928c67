/** The fields for how a table's house bots play. */

import { t, tc } from "../language/text";
import { Choice, type Option } from "../ui/Choice";

const LEVELS: Option[] = [
  ["easy", tc("poker house", "Easy")],
  ["medium", tc("poker house", "Medium")],
  ["", tc("poker house", "Hard")],
];
const STYLES: Option[] = [
  ["", tc("poker house", "Balanced")],
  ["mixed", tc("poker house", "Each bot its own")],
  ["tight aggressive", tc("poker house", "Tight and aggressive")],
  ["tight passive", tc("poker house", "Tight and passive")],
  ["loose aggressive", tc("poker house", "Loose and aggressive")],
  ["loose passive", tc("poker house", "Loose and passive")],
];

export function HouseFields() {
  return (
    <>
      <Choice label={t("Bots’ strength")} options={LEVELS} usual="" />
      <Choice label={t("Bots’ style")} options={STYLES} />
    </>
  );
}
