/** The board, drawn by chessground: dragging and tapping, hints, premoves and promotion. */

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import { chessgroundDests, chessgroundMove } from "chessops/compat";
import { makeBoardFen } from "chessops/fen";
import type { Color, NormalMove } from "chessops/types";
import { parseSquare } from "chessops/util";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { follows, isSame, type Ply } from "./line";
import { wordsFor } from "./notation";
import { Promotion } from "./Promotion";
import { sayPosition } from "./speech";

export interface BoardProps {
  ply: Ply;
  orientation: Color;
  /** The colour that the user may move, or premove. */
  plays?: Color;
  chess960?: boolean;
  /** Whether moves arrive as they are made. While they do not, no premove is kept or taken. */
  connected?: boolean;
  /** Sends a move, and resolves to whether the hall accepted it. */
  onMove?(words: string): Promise<boolean>;
  /** A class for each square that is to stand out. */
  marks?: Map<Key, string>;
  /** Arrows and labels. */
  shapes?: DrawShape[];
  /** Whether the user is making a drop, which takes the place of any move that they had begun. */
  dropping?: boolean;
  /** What lies over the board. */
  children?: ComponentChildren;
}

export function Board({
  ply,
  orientation,
  plays,
  chess960 = false,
  connected = false,
  onMove,
  marks,
  shapes,
  dropping,
  children,
}: BoardProps) {
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api | null>(null);
  const [promoting, setPromoting] = useState<NormalMove | null>(null);
  const [undone, setUndone] = useState(0);
  const { position } = ply;
  function undo() {
    ground.current?.cancelMove();
    setUndone((count) => count + 1);
  }

  async function send(move: NormalMove) {
    setPromoting(null);
    if (!(await onMove?.(wordsFor(position, move)))) undo();
  }

  // Chessground calls back later, by which time there may be a newer state to answer.
  const moved = useRef((_from: Key, _to: Key, _premove: boolean) => {});
  moved.current = (origin, target, premove) => {
    const [from, to] = [parseSquare(origin), parseSquare(target)];
    if (from === undefined || to === undefined) return;
    if (position.board.getRole(from) !== "pawn" || !/[18]/.test(target)) send({ from, to });
    else if (premove) send({ from, to, promotion: "queen" });
    else setPromoting({ from, to });
  };

  useLayoutEffect(() => {
    if (!element.current) return;
    ground.current = Chessground(element.current, {
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches, duration: 180 },
      disableContextMenu: true,
      movable: { free: false, events: { after: (from, to, { premove }) => moved.current(from, to, premove) } },
    });
    return ground.current.destroy;
  }, []);

  useLayoutEffect(() => {
    ground.current?.set({ premovable: { enabled: connected } });
    ground.current?.cancelPremove();
  }, [connected]);

  useLayoutEffect(() => ground.current?.set({ highlight: { custom: marks } }), [marks]);
  useLayoutEffect(() => ground.current?.setAutoShapes(shapes ?? []), [shapes]);

  useLayoutEffect(() => {
    if (dropping) ground.current?.cancelMove();
  }, [dropping]);

  const shown = useRef(ply);
  useLayoutEffect(() => {
    // A premove answers one move of the opponent's. Any other change of the position drops it.
    const before = shown.current;
    shown.current = ply;
    if (!plays || !(isSame(before, ply) || follows(before, ply))) ground.current?.cancelMove();
    setPromoting(null);
    ground.current?.set({
      fen: makeBoardFen(position.board),
      orientation,
      turnColor: position.turn,
      check: position.isCheck(),
      lastMove: ply.move && chessgroundMove(ply.move),
      movable: { color: plays, dests: plays === position.turn ? chessgroundDests(position, { chess960 }) : new Map() },
      premovable: {
        // Castling is offered only while the right to it lasts. Some variants never have it.
        additionalPremoveRequirements: ({ role, color, orig, dest }) =>
          role !== "king" ||
          Math.abs(orig.pos[0] - dest.pos[0]) < 2 ||
          position.castles.castlingRights.intersects(position.board[color]),
      },
    });
    if (plays === position.turn) ground.current?.playPremove();
  }, [ply, orientation, plays, chess960, undone]);

  // Chessground remembers where the board is, and does not notice when the page above it grows.
  const measure = () => ground.current?.state.dom.bounds.clear();
  return (
    <div class="board" onPointerDownCapture={measure}>
      <div role="img" aria-label={sayPosition(position)}>
        <div ref={element} />
      </div>
      {children}
      {promoting && (
        <Promotion
          colour={position.turn}
          toKing={position.rules === "antichess"}
          onChoose={(promotion) => send({ ...promoting, promotion })}
          onCancel={undo}
        />
      )}
    </div>
  );
}
