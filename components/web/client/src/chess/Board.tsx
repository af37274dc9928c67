/** The board, drawn by chessground: dragging and tapping, hints, premoves and promotion. */

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import { chessgroundDests, chessgroundMove } from "chessops/compat";
import { makeBoardFen } from "chessops/fen";
import type { Color, NormalMove } from "chessops/types";
import { parseSquare } from "chessops/util";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { follows, isSame, type Ply } from "./line";
import { wordsFor } from "./notation";
import { Promotion } from "./Promotion";
import { sayPosition } from "./speech";

interface Props {
  ply: Ply;
  orientation: Color;
  /** The colour that the user may move, or premove. */
  plays?: Color;
  chess960?: boolean;
  /** Whether moves arrive as they are made. While they do not, no premove is kept or taken. */
  connected?: boolean;
  /** Sends a move, and resolves to whether the hall accepted it. */
  onMove?(words: string): Promise<boolean>;
}

export function Board({ ply, orientation, plays, chess960 = false, connected = false, onMove }: Props) {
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
      {promoting && (
        <Promotion colour={position.turn} onChoose={(promotion) => send({ ...promoting, promotion })} onCancel={undo} />
      )}
    </div>
  );
}
