/** Gives a page the rules of a variant, as chessops knows them. */

import { RULES } from "chessops/types";
import { setupPosition } from "chessops/variant";
import { useMemo } from "preact/hooks";
import { startAt } from "../line";
import type { Rules, RulesProps } from "../rules";
import { CHESS_VARIANTS } from "./names";
import { VariantBoard } from "./VariantBoard";

function rulesOf(variant: string): Rules {
  const spelling = variant.replace("three", "3").replaceAll("-", "");
  const rules = RULES.find((one) => one === spelling) ?? "chess";
  return {
    startAt: (fen) => startAt(fen, (setup) => setupPosition(rules, setup)),
    Board: VariantBoard,
    brief: CHESS_VARIANTS.get(variant)?.rules,
  };
}

export function WithVariant({ variant = "", children }: RulesProps) {
  return <>{children(useMemo(() => rulesOf(variant), [variant]))}</>;
}
