/** The moves so far, each of which shows its position. */

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../language/text";
import { Stepper } from "../ui/Stepper";
import type { Line } from "./line";
import { showMove } from "./notation";
import { sayMove } from "./speech";

interface Props {
  line: Line;
  /** Whether the moves have still to be fetched. */
  partial?: boolean;
  at: number;
  onStep(to: number): void;
}

export function MoveList({ line, partial, at, onStep }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [at, line]);
  const { san, position } = line[at] ?? line[0];
  // A move that ends the game by a variant's own rule is written with "#" too, but is no checkmate.
  const spoken = position.variantOutcome() ? san?.replace("#", position.isCheck() ? "+" : "") : san;
  return (
    <div class="scoresheet">
      <div ref={list} class="moves">
        {line.length === 1 && <p class="muted">{partial ? t("Loading the moves…") : t("No moves yet.")}</p>}
        {line.map(({ san, position: { turn, fullmoves } }, index) => {
          const colour = turn === "black" ? "white" : "black";
          return (
            san && (
              <Fragment key={index}>
                {(colour === "white" || index === 1) && <span>{fullmoves - Number(colour === "black")}</span>}
                <button
                  type="button"
                  class={colour}
                  aria-current={index === at}
                  tabIndex={index === Math.max(at, 1) ? 0 : -1}
                  onClick={() => onStep(index)}
                >
                  {showMove(san)}
                </button>
              </Fragment>
            )
          );
        })}
      </div>
      <Stepper at={at} last={line.length - 1} onStep={onStep} />
      <p class="unseen" aria-live="polite">
        {spoken && sayMove(spoken, position.turn === "black" ? "white" : "black")}
      </p>
    </div>
  );
}
