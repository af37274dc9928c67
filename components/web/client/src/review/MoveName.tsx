/** A move with its mark. A screen reader, which would spell the move and skip the mark, is given both in words. */

import type { Ply } from "../chess/line";
import type { Judgement } from "./model";
import { marked, spoken, unnumbered } from "./words";

interface Props {
  ply: Ply;
  judgement?: Judgement | null;
  /** Whether its number can be seen elsewhere. */
  brief?: boolean;
}

export function MoveName({ ply, judgement, brief }: Props) {
  return (
    <>
      <span aria-hidden="true">{brief ? unnumbered(ply, judgement) : marked(ply, judgement)}</span>
      <span class="unseen">{spoken(ply, judgement)}</span>
    </>
  );
}
