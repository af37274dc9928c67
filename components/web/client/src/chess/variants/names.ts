/** Each variant's name and its rules in brief, by the word that asks for it. */

import { t, tc } from "../../language/text";

export const CHESS_VARIANTS = new Map([
  [
    "crazyhouse",
    {
      name: tc("chess variant", "Crazyhouse"),
      rules: t("A piece that you take goes into your pocket. Instead of moving, you may drop one on an empty square."),
    },
  ],
  [
    "antichess",
    {
      name: tc("chess variant", "Antichess"),
      rules: t(
        "Lose all your pieces, or have no move, to win. If you can take, you must. The king is an ordinary piece.",
      ),
    },
  ],
  [
    "atomic",
    {
      name: tc("chess variant", "Atomic"),
      rules: t("A capture blows up both pieces, and all beside them but pawns. Blow up the other king, or mate it."),
    },
  ],
  [
    "horde",
    {
      name: tc("chess variant", "Horde"),
      rules: t("White has 36 pawns and no king, and wins by checkmate. Black wins by taking them all."),
    },
  ],
  [
    "king-of-the-hill",
    {
      name: tc("chess variant", "King of the hill"),
      rules: t("Bring your king to one of the four centre squares, or give checkmate."),
    },
  ],
  [
    "racing-kings",
    {
      name: tc("chess variant", "Racing kings"),
      rules: t(
        "The first king on the eighth rank wins, but Black draws by arriving next move. No move may give check.",
      ),
    },
  ],
  ["three-check", { name: tc("chess variant", "Three-check"), rules: t("Give check three times, or give checkmate.") }],
]);
