/** The page of a finished game: its replay, the table's other games, and the download. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { BlocksView } from "../blocks/view";
import type { ChessView } from "../chess/ChessTable";
import { EveningLink } from "../evening/lazily";
import { useArchive } from "../hall/loading";
import { verdict } from "../hall/verdict";
import { capital, formatDay } from "../language/formats";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import type { PokerView } from "../poker/view";
import { ReviewScreen } from "../review/lazily";
import { type Progress, reviewOf } from "../review/model";
import { go, here, paths } from "../route";
import { installed } from "../site";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/title";
import { me } from "../xmpp/link";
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

/** With `?last` it shows the table's latest game, and then takes that game's own address. `?review` adds its review. */
export function GamePage({ table, number }: { table: string; number: number }) {
  const latest = here.value.searchParams.has("last");
  const reviewing = here.value.searchParams.has("review");
  const { replay, fault } = useReplay(table, latest ? 0 : number);
  useEffect(() => {
    if (latest && replay) go((reviewing ? paths.review : paths.game)(table, replay.number), { replace: true });
  }, [latest, reviewing, replay, table]);
  useTitle(replay ? capital(local(replay, "title")) : t("Game"));
  if (!replay || (latest && reviewing)) return <Placeholder fault={fault} />;

  const [suffix, words] = [installed(replay.game)?.suffix, replay.game === "poker" ? HANDS : GAMES];
  const facts = [
    replay.clock && capital(local(replay, "clock") ?? ""),
    replay.ratings.some(Boolean) && t("Rated"),
    formatDay(replay.started),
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
  const others = (
    <>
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
    </>
  );
  const foot = (
    <div class="row fill">
      {!reviewing && <ReviewLink table={table} replay={replay} />}
      {replay.game === "poker" && replay.players.includes(me.value) && <EveningLink id={table} />}
      {others}
      {suffix && (
        <a class="button" href={`/games/${table}.${suffix}`} download={`${table}.${suffix}`}>
          {t("Download {format}", { format: suffix.toUpperCase() })}
        </a>
      )}
    </div>
  );
  const replayWith = (note: ComponentChildren) => (
    <div key={replay.number} class="table replay" data-game={replay.game}>
      <Steps replay={replay} head={[head, note]} foot={foot} />
    </div>
  );
  if (!reviewing) return replayWith(null);
  return <ReviewScreen key={replay.number} {...{ table, replay, head, others, replayWith }} />;
}

function Steps({ replay, ...parts }: { replay: Replay; head: ComponentChildren; foot: ComponentChildren }) {
  if (replay.game === "chess") return <ChessReplay replay={replay as Replay<ChessView>} {...parts} />;
  if (replay.game === "poker") return <PokerReplay replay={replay as Replay<PokerView>} {...parts} />;
  if (replay.game === "blocks") return <BlocksReplay replay={replay as Replay<BlocksView>} {...parts} />;
  return <PlainReplay replay={replay} {...parts} />;
}

/** Looking at a review's state does not ask for one. */
function ReviewLink({ table, replay }: { table: string; replay: Replay }) {
  const { data } = useArchive<Progress>(reviewOf(table, replay));
  if (!data || data.state === "none") return null;
  return (
    <a class="button primary" href={paths.review(table, replay.number)}>
      {tc("analyse a finished game", "Review")}
    </a>
  );
}
