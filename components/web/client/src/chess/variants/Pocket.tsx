/** The pieces that one side may drop. The user's own can be picked by a press, or dragged onto a square. */

import type { MaterialSide } from "chessops/setup";
import type { Color, Role } from "chessops/types";
import { useRef, useState } from "preact/hooks";
import { capital } from "../../language/formats";
import { t } from "../../language/text";
import { PIECES } from "../speech";

const ROLES = ["pawn", "knight", "bishop", "rook", "queen"] as const;
/** A press that moves fewer pixels than this is no drag. */
const SLACK = 8;

interface Props {
  colour: Color;
  pieces?: MaterialSide;
  held?: Role;
  /** Picks a piece up, or with null puts it back. Absent where the user may not. */
  onPick?(role: Role | null): void;
}

export function Pocket({ colour, pieces, held, onPick }: Props) {
  const press = useRef<{ x: number; y: number; dragged: boolean } | null>(null);
  const [drag, setDrag] = useState<{ role: Role; left: number; top: number } | null>(null);
  function start(event: PointerEvent) {
    if (event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    press.current = { x: event.clientX, y: event.clientY, dragged: false };
  }
  function move({ clientX, clientY, buttons }: PointerEvent, role: Role) {
    const from = press.current;
    if (!from || !buttons || (!from.dragged && Math.hypot(clientX - from.x, clientY - from.y) < SLACK)) return;
    if (!from.dragged) onPick?.(role);
    from.dragged = true;
    setDrag({ role, left: clientX, top: clientY });
  }
  function end({ type, clientX, clientY }: PointerEvent) {
    setDrag(null);
    if (!press.current?.dragged) return;
    const square = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".targets button");
    if (square && type === "pointerup") square.click();
    else onPick?.(null);
  }
  function click({ detail }: MouseEvent, role: Role) {
    // A mouse's drag ends with a click too. A key's click has no `detail`.
    if (!(detail && press.current?.dragged)) onPick?.(role === held ? null : role);
    press.current = null;
  }
  return (
    <fieldset class="tray pocket cg-wrap" aria-label={colour === "white" ? t("White's pocket") : t("Black's pocket")}>
      {ROLES.map((role) => {
        const count = pieces?.[role] ?? 0;
        const usable = Boolean(onPick && count);
        return (
          <button
            key={role}
            type="button"
            class={role === held ? "held" : count ? undefined : "none"}
            aria-label={`${capital(PIECES[role])}: ${count}`}
            aria-pressed={role === held}
            aria-disabled={!usable}
            tabIndex={usable ? 0 : -1}
            onPointerDown={usable ? start : undefined}
            onPointerMove={usable ? (event) => move(event, role) : undefined}
            onPointerUp={end}
            onPointerCancel={end}
            onClick={usable ? (event) => click(event, role) : undefined}
          >
            <piece class={`${role} ${colour}`} />
            {count > 0 && <span class="count">{count}</span>}
          </button>
        );
      })}
      {drag && held && (
        <piece class={`${drag.role} ${colour} in-hand`} style={{ left: `${drag.left}px`, top: `${drag.top}px` }} />
      )}
    </fieldset>
  );
}
