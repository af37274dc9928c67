/** The hall's codes for games, sides and ratings, in the reader's words. A plug-in's own code is shown as it is. */

import { CHESS_VARIANTS } from "../chess/variants/names";
import { t, tc } from "../language/text";

const GAMES = new Map([
  ["chess", tc("game", "chess")],
  ["poker", tc("game", "poker")],
  // Translators: a game of falling blocks.
  ["blocks", tc("game", "blocks")],
]);
const SIDES = new Map([
  ["white", tc("side", "white")],
  ["black", tc("side", "black")],
]);
const POOLS = new Map([
  // Translators: this and the next four name a rating, such as "chess bullet".
  ["bullet", (game: string) => t("{game} bullet", { game })],
  ["blitz", (game: string) => t("{game} blitz", { game })],
  ["rapid", (game: string) => t("{game} rapid", { game })],
  ["classical", (game: string) => t("{game} classical", { game })],
  ["correspondence", (game: string) => t("{game} correspondence", { game })],
]);

export const gameName = (game: string) => GAMES.get(game) ?? game;
export const sideName = (side: string) => SIDES.get(side) ?? side;

export function poolName(pool: string): string {
  const [, game = "", kind = ""] = pool.match(/^(.+) ([\w-]+)$/) ?? [];
  const variant = game === "chess" ? CHESS_VARIANTS.get(kind) : undefined;
  return variant?.name ?? POOLS.get(kind)?.(gameName(game)) ?? gameName(pool);
}
