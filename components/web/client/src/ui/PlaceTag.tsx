/** Where someone has finished in a game for three or more. */
import { t } from "../language/text";

export function PlaceTag({ place, of }: { place: number | undefined; of: number }) {
  if (!place || of < 3) return null;
  return <span class={place === 1 ? "tag good" : "tag"}>{t("Place {place} of {count}", { place, count: of })}</span>;
}
