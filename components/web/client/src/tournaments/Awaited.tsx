/** The header's rows for the tournaments in which the user waits for a game. */

import { hallNow, situation } from "../hall/situation";
import { t } from "../language/text";
import { here, paths } from "../route";
import type { Facts } from "./model";
import { dueAt, Stage } from "./Stage";
import { calledOf } from "./words";

const SOON_SECONDS = 3600;

/** The user's tournaments in which a live game may begin soon, except the one whose page is on screen. */
export function awaitedTournaments(): Facts[] {
  const { tournaments = [], tables = [] } = situation.value ?? {};
  return tournaments.filter((one) => {
    const until = dueAt(one) ?? 0;
    const isSoon = one.format === "arena" && one.status === "playing" ? true : until < hallNow() + SOON_SECONDS;
    const isSeated = tables.some(({ tournament }) => tournament === one.id);
    return (
      one.me?.status === "in" && one.live && isSoon && !isSeated && here.value.pathname !== paths.tournament(one.id)
    );
  });
}

/** What an entrant who has no game waits for, if the stage does not say. */
export function waitIn({ status, paused, in_break, format }: Facts): string {
  if (status !== "playing" || paused || in_break) return "";
  if (format === "arena") return t("Waiting for your next opponent.");
  return format === "freezeout" ? t("Waiting for a seat.") : t("Waiting for the other games to end.");
}

export function Awaited({ tournament }: { tournament: Facts }) {
  return (
    <li>
      <p>
        <bdi>
          <strong>{calledOf(tournament)}</strong>
        </bdi>{" "}
        · <Stage of={tournament} />. {waitIn(tournament)}
      </p>
      <a class="button" href={paths.tournament(tournament.id)}>
        {t("Show")}
      </a>
    </li>
  );
}
