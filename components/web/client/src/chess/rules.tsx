/** What differs between standard chess and a variant. The variants' script is loaded only for a game of one. */

import type { ComponentChildren, ComponentType } from "preact";
import { lazy } from "../ui/lazy";
import { Board, type BoardProps } from "./Board";
import { type Line, startAt } from "./line";

export interface Rules {
  startAt(fen: string): Line;
  Board: ComponentType<BoardProps>;
  /** The rules in brief, where they are not the usual ones. */
  brief?: string;
}

export interface RulesProps {
  variant?: string;
  children(rules: Rules): ComponentChildren;
}

const STANDARD: Rules = { startAt, Board };
const WithVariant = lazy(async () => (await import("./variants/WithVariant")).WithVariant, { page: true });

export const WithRules = (props: RulesProps) => (props.variant ? <WithVariant {...props} /> : props.children(STANDARD));
