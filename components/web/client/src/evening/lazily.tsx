/** The page of a poker review, whose script is loaded when it is first shown, and the link to it. */

import { t } from "../language/text";
import { paths } from "../route";
import { lazy } from "../ui/lazy";

export const EveningPage = lazy(async () => (await import("./EveningPage")).EveningPage, { page: true });

export const EveningLink = ({ id }: { id: string }) => (
  <a class="button" href={paths.evening(id)}>
    {t("Review your evening")}
  </a>
);
