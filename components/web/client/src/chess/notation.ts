/** Moves as the page shows and sends them. Pieces' letters differ by language: R is the king in French and Spanish. */

import { normalizeMove, type Position } from "chessops/chess";
import { makeSan } from "chessops/san";
import type { NormalMove } from "chessops/types";
import { makeUci, parseUci } from "chessops/util";
import { ENGLISH, language } from "../language/catalogue";

const FIGURINES: Record<string, string> = { K: "♔", Q: "♕", R: "♖", B: "♗", N: "♘" };
const isEnglish = language === ENGLISH;

export const showMove = (san: string) =>
  isEnglish ? san : san.replace(/[KQRBN]/g, (letter) => FIGURINES[letter] ?? letter);

/** The words for a move that was made on the board. The hall never has to ask what two squares mean. */
export const wordsFor = (position: Position, move: NormalMove) =>
  isEnglish ? makeSan(position, normalizeMove(position, move)) : makeUci(normalizeMove(position, move));

/** Whether the page reads these words as the hall will. Only the hall knows the letters of other languages. */
export const isReadable = (words: string) => isEnglish || parseUci(words) !== undefined;
