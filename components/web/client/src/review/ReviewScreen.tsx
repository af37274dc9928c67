/** A finished game with its review. Until there is one it shows the replay, and says how the review stands. */

import type { ComponentChildren, VNode } from "preact";
import type { ChessView } from "../chess/ChessTable";
import { useArchive } from "../hall/loading";
import { withNames } from "../hall/names";
import { t, tn } from "../language/text";
import type { Replay } from "../pages/replay";
import { Press } from "../ui/Press";
import { ChessReview } from "./ChessReview";
import { useSpareFocus } from "./focus";
import { type Analysis, reviewOf } from "./model";
import { useProgress } from "./progress";

interface Props {
  table: string;
  replay: Replay;
  head: ComponentChildren;
  /** The links to the table's other games. */
  others: ComponentChildren;
  /** Draws the game's replay, with a note under its heading. */
  replayWith(note: ComponentChildren): VNode;
}

export function ReviewScreen({ table, replay, head, others, replayWith }: Props) {
  const path = reviewOf(table, replay);
  const standing = useProgress(path);
  const note = useSpareFocus<HTMLDivElement>();
  const review = standing.progress?.review;
  if (review && replay.game === "chess") {
    const file = { href: `/archive/${path}.pgn`, download: `${table}-${replay.number}-review.pgn` };
    return (
      <ChessReview replay={replay as Replay<ChessView>} analysis={review as Analysis} {...{ head, others, file }} />
    );
  }
  return replayWith(
    <div ref={note} class="review-note" role="status" tabIndex={-1}>
      {review ? <Lines path={path} /> : <Standing {...standing} />}
    </div>,
  );
}

/** The review of a game that has no screen of its own, in the words that chat gets. */
function Lines({ path }: { path: string }) {
  const { data, fault } = useArchive<string[]>(`${path}/lines`);
  if (!data) return <p>{fault || t("Loading…")}</p>;
  if (data.length === 0) return <p>{t("The review has nothing to say about this game.")}</p>;
  return (
    <>
      {data.map((line, index) => (
        <p key={index}>{withNames(line)}</p>
      ))}
    </>
  );
}

function Standing({ progress, fault, retry }: ReturnType<typeof useProgress>) {
  const reason = fault ?? progress?.text;
  if (reason) {
    return (
      <>
        <p>{reason}</p>
        {progress?.state !== "none" && <Press onPress={retry}>{t("Ask again")}</Press>}
      </>
    );
  }
  const waiting = progress?.ahead
    ? tn("The review waits behind {count} other.", "The review waits behind {count} others.", progress.ahead)
    : t("The review is on its way. It will appear here.");
  return (
    <>
      <p>{progress ? waiting : t("Loading…")}</p>
      <progress aria-hidden="true" />
    </>
  );
}
