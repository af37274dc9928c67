/** Chess in words, for a screen reader. */

import type { Position } from "chessops/chess";
import { type Color, ROLES, type Role } from "chessops/types";
import { charToRole, makeSquare } from "chessops/util";
import { t, tc } from "../language/text";

export const PIECES: Record<Role, string> = {
  king: tc("chess piece", "king"),
  queen: tc("chess piece", "queen"),
  rook: tc("chess piece", "rook"),
  bishop: tc("chess piece", "bishop"),
  knight: tc("chess piece", "knight"),
  pawn: tc("chess piece", "pawn"),
};
const SAN = /^([KQRBN])?([a-h]?[1-8]?)(x)?([a-h][1-8])(?:=([KQRBN]))?/;
const DROP = /^([QRBN])?@([a-h][1-8])/;

const pieceOf = (letter: string) => PIECES[charToRole(letter) ?? "pawn"];

export function sayPosition({ board }: Position): string {
  const side = (colour: Color) =>
    ROLES.toReversed()
      .flatMap((role) => [...board.pieces(colour, role)].map((square) => `${PIECES[role]} ${makeSquare(square)}`))
      .join(", ");
  // Translators: read aloud. Each value is a list, such as "king e1, pawn a2".
  return t("Chessboard. white: {white}. black: {black}.", { white: side("white"), black: side("black") });
}

export const sayDrop = (role: Role, square: string) =>
  // Translators: in crazyhouse, a piece is put on the board from a pocket, as in "knight dropped on f3".
  tc("spoken move", "{piece} dropped on {square}", { piece: PIECES[role], square });

function sayStep(san: string): string {
  const [, dropped = "", target] = DROP.exec(san) ?? [];
  if (target) return sayDrop(charToRole(dropped) ?? "pawn", target);
  const [, letter, from = "", takes, square, promotion] = SAN.exec(san) ?? [];
  if (!square) return san.startsWith("O-O-O") ? tc("spoken move", "castles long") : tc("spoken move", "castles short");
  const piece = letter ? `${pieceOf(letter)} ${from}` : from;
  // Translators: as in "knight takes d5", or for a pawn "e takes d5".
  const move = takes ? tc("spoken move", "{piece} takes {square}", { piece: piece.trim(), square }) : piece + square;
  // Translators: as in "e8 promotes to queen".
  return promotion ? tc("spoken move", "{move} promotes to {piece}", { move, piece: pieceOf(promotion) }) : move;
}

function withCheck(move: string, san: string): string {
  if (san.endsWith("#")) return tc("spoken move", "{move}, checkmate", { move });
  return san.endsWith("+") ? tc("spoken move", "{move}, check", { move }) : move;
}

export function sayMove(san: string, colour: Color): string {
  const move = withCheck(sayStep(san), san);
  if (colour === "white") return tc("spoken move", "White: {move}", { move });
  return tc("spoken move", "Black: {move}", { move });
}
