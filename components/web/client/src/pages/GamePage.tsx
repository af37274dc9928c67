/** The page of a finished game: its replay, the table's other games, and the download. */

import { useEffect } from "preact/hooks";
import type { BlocksView } from "../blocks/view";
import type { ChessView } from "../chess/ChessTable";
import { capital, verdict } from "../hall/names";
import { t } from "../language/text";
import { local } from "../language/twins";
import type { PokerView } from "../poker/view";
import { go, here, paths } from "../route";
import { installed } from "../site";
import { Absent } from "../ui/Absent";
import { useTitle } from "../ui/title";
import { writeDay } from "./archive";
import { BlocksReplay, ChessReplay, PlainReplay, PokerReplay } from "./Replays";
import { type Replay, useReplay } from "./replay";

const GAMES = {
  place: (number: number, all: number) => t("Game {number} of {all}", { number, all }),
  previous: t("Previous game"),
  next: t("Next game"),
};
const HANDS = {
  place: (number: number, all: number) => t("Hand {number} of {all}", { number, all }),
  previous: t("Previous hand"),
  next: t("Next hand"),
};

/** With `?last` it shows the table's latest game, and then takes that game's own address. */
export function GamePage({ table, number }: { table: string; number: number }) {
  const latest = here.value.searchParams.has("last");
  const { replay, fault } = useReplay(table, latest ? 0 : number);
  useEffect(() => {
    if (latest && replay) go(paths.game(table, replay.number), { replace: true });
  }, [latest, replay, table]);
  useTitle(replay ? capital(local(replay, "title")) : t("Game"));
  if (!replay) return <Absent fault={fault} />;

  const [suffix, words] = [installed(replay.game)?.suffix, replay.game === "poker" ? HANDS : GAMES];
  const facts = [
    replay.clock && capital(local(replay, "clock") ?? ""),
    replay.ratings.some(Boolean) && t("Rated"),
    writeDay(replay.started),
    replay.games > 1 && words.place(replay.number, replay.games),
  ];
  const head = (
    <div>
      <h1>{capital(local(replay, "title"))}</h1>
      <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      {replay.game !== "poker" && <p class="verdict">{verdict(replay.outcome, replay.players)}</p>}
      {fault && (
        <p role="alert">
          {t("Only what spectators saw is shown.")} {fault}
        </p>
      )}
    </div>
  );
  const foot = (
    <div class="row fill">
      {replay.number > 1 && (
        <a class="button" href={paths.game(table, replay.number - 1)}>
          {words.previous}
        </a>
      )}
      {replay.number < replay.games && (
        <a class="button" href={paths.game(table, replay.number + 1)}>
          {words.next}
        </a>
      )}
      {suffix && (
        <a class="button primary" href={`/games/${table}.${suffix}`} download={`${table}.${suffix}`}>
          {t("Download {format}", { format: suffix.toUpperCase() })}
        </a>
      )}
    </div>
  );
  const parts = { head, foot };
  return (
    <div key={replay.number} class="table replay" data-game={replay.game}>
      {replay.game === "chess" ? (
        <ChessReplay replay={replay as Replay<ChessView>} {...parts} />
      ) : replay.game === "poker" ? (
        <PokerReplay replay={replay as Replay<PokerView>} {...parts} />
      ) : replay.game === "blocks" ? (
        <BlocksReplay replay={replay as Replay<BlocksView>} {...parts} />
      ) : (
        <PlainReplay replay={replay} {...parts} />
      )}
    </div>
  );
}
