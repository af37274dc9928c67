/** Moves as the page shows and sends them. Pieces' letters differ by language: R is the king in French and Spanish. */

import { normalizeMove, type Position } from "chessops/chess";
import { makeSan } from "chessops/san";
import type { Move } from "chessops/types";
import { makeUci, parseUci } from "chessops/util";
import { ENGLISH, language } from "../language/catalogue";

const FIGURINES: Record<string, string> = { K: "♔", Q: "♕", R: "♖", B: "♗", N: "♘", P: "♙" };
const isEnglish = language === ENGLISH;

export const showMove = (san: string) =>
  isEnglish ? san : san.replace(/[KQRBN]/g, (letter) => FIGURINES[letter] ?? letter);

/** The words for a move that was made on the board. The hall never has to ask what squares and figurines mean. */
export function wordsFor(position: Position, move: Move): string {
  const meant = normalizeMove(position, move);
  return isEnglish
    ? makeSan(position, meant)
    : makeUci(meant).replace(/^[A-Z]/, (letter) => FIGURINES[letter] ?? letter);
}

/** Words in English notation, or none unless the page reads them as the hall will. Only that knows other letters. */
export function inEnglish(words: string): string {
  if (isEnglish) return words;
  const dropped = Object.keys(FIGURINES).find((letter) => words.startsWith(`${FIGURINES[letter]}@`));
  if (dropped) return dropped + words.slice(1);
  return parseUci(words) && !words.includes("@") ? words : "";
}
