/** What each variant deals, street by street. The check of a deal must not take the hall's word for it. */

import { t, tc } from "../language/text";

export interface Street {
  name: string;
  title: string;
  down?: number;
  up?: number;
  board?: number;
  draw?: boolean;
}

export interface Variant {
  title: string;
  streets: [Street & { down: number }, ...Street[]];
}

const BOARD = [
  { name: "flop", title: tc("poker street", "Flop"), board: 3 },
  { name: "turn", title: tc("poker street", "Turn"), board: 1 },
  { name: "river", title: tc("poker street", "River"), board: 1 },
];
const HOLDEM: Variant["streets"] = [{ name: "preflop", title: tc("poker street", "Preflop"), down: 2 }, ...BOARD];
const OMAHA: Variant["streets"] = [{ name: "preflop", title: tc("poker street", "Preflop"), down: 4 }, ...BOARD];
const STUD: Variant["streets"] = [
  { name: "third street", title: tc("poker street", "Third street"), down: 2, up: 1 },
  { name: "fourth street", title: tc("poker street", "Fourth street"), up: 1 },
  { name: "fifth street", title: tc("poker street", "Fifth street"), up: 1 },
  { name: "sixth street", title: tc("poker street", "Sixth street"), up: 1 },
  { name: "seventh street", title: tc("poker street", "Seventh street"), down: 1 },
];
// Translators: the betting before any cards are changed. A draw is a round of changing them.
const PREDRAW = { name: "predraw", title: tc("poker street", "Predraw"), down: 5 };
const SINGLE_DRAW: Variant["streets"] = [PREDRAW, { name: "draw", title: tc("poker street", "Draw"), draw: true }];
const TRIPLE_DRAW: Variant["streets"] = [
  PREDRAW,
  { name: "first draw", title: tc("poker street", "First draw"), draw: true },
  { name: "second draw", title: tc("poker street", "Second draw"), draw: true },
  { name: "third draw", title: tc("poker street", "Third draw"), draw: true },
];

export const VARIANTS: Record<string, Variant> = {
  holdem: { title: t("No-limit hold’em"), streets: HOLDEM },
  limit: { title: t("Limit hold’em"), streets: HOLDEM },
  omaha: { title: t("Pot-limit Omaha"), streets: OMAHA },
  omaha8: { title: t("Omaha hi-lo"), streets: OMAHA },
  stud: { title: t("Seven-card stud"), streets: STUD },
  stud8: { title: t("Stud hi-lo"), streets: STUD },
  razz: { title: t("Razz"), streets: STUD },
  "single-draw": { title: t("2-7 single draw"), streets: SINGLE_DRAW },
  "triple-draw": { title: t("2-7 triple draw"), streets: TRIPLE_DRAW },
};
