/** The board of crazyhouse. The user picks a piece from their pocket and then its square, even before their turn. */

import type { Position } from "chessops/chess";
import { SquareSet } from "chessops/squareSet";
import type { Color, DropMove, Role, Square } from "chessops/types";
import { opposite } from "chessops/util";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board, type BoardProps } from "../Board";
import { follows, isSame } from "../line";
import { wordsFor } from "../notation";
import { Pocket } from "./Pocket";
import { marked } from "./squares";
import { Targets } from "./Targets";

/** Where a piece may be dropped. Before the user's turn, that is wherever the opponent's move could leave room. */
function targetsOf(position: Position, colour: Color, role: Role): Square[] {
  const open = position.turn === colour ? position.dropDests() : position.board[colour].complement();
  return [...(role === "pawn" ? open.diff(SquareSet.backranks()) : open)];
}

export function CrazyhouseBoard(props: BoardProps) {
  const { ply, orientation, plays, connected, onMove } = props;
  const { position } = ply;
  const element = useRef<HTMLDivElement>(null);
  const [picked, setPicked] = useState<Role | null>(null);
  const [predrop, setPredrop] = useState<DropMove | null>(null);
  const mayDrop = plays !== undefined && (plays === position.turn || Boolean(connected));
  const held = mayDrop && picked && position.pockets?.[plays][picked] ? picked : null;

  function pick(role: Role | null) {
    // The squares' buttons are about to go, and the keyboard's focus must not go with them.
    if (document.activeElement?.closest(".targets")) element.current?.querySelector<HTMLElement>(".held")?.focus();
    setPicked(role);
    setPredrop(null);
  }
  function drop(move: DropMove) {
    pick(null);
    if (plays === position.turn) onMove?.(wordsFor(position, move));
    else setPredrop(move);
  }

  const shown = useRef(ply);
  useLayoutEffect(() => {
    // Like a premove, it answers one move of the opponent's, and is not kept while the hall is out of touch.
    const before = shown.current;
    shown.current = ply;
    if (plays && connected && isSame(before, ply)) return;
    const answers = plays === position.turn && connected && follows(before, ply);
    if (answers && predrop && position.isLegal(predrop)) onMove?.(wordsFor(position, predrop));
    if (!answers) setPicked(null);
    setPredrop(null);
  }, [ply, plays, connected]);

  const marks = useMemo(() => marked(predrop ? [predrop.to] : [], "current-premove"), [predrop]);
  const pocket = (colour: Color) => (
    <Pocket
      colour={colour}
      pieces={position.pockets?.[colour]}
      held={colour === plays ? (held ?? predrop?.role) : undefined}
      onPick={mayDrop && colour === plays ? pick : undefined}
    />
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears what bubbles up, to put a piece back.
    <div
      ref={element}
      class="board with-trays pockets"
      onPointerDown={({ target }) => (target as Element).closest("cg-board") && pick(null)}
      onKeyDown={({ key }) => key === "Escape" && pick(null)}
    >
      {pocket(opposite(orientation))}
      <Board {...props} marks={marks} dropping={Boolean(held || predrop)}>
        {held && plays && (
          <Targets
            key={held}
            role={held}
            squares={targetsOf(position, plays, held)}
            orientation={orientation}
            early={plays !== position.turn}
            onChoose={(to) => drop({ role: held, to })}
          />
        )}
      </Board>
      {pocket(orientation)}
    </div>
  );
}
