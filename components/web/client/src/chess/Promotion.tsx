/** Asks what a pawn becomes. */

import type { Color, Role } from "chessops/types";
import { capital } from "../language/formats";
import { tc } from "../language/text";
import { Dialog } from "../ui/Dialog";
import { PIECES } from "./speech";

const ROLES = ["queen", "rook", "bishop", "knight"] as const;

export function Promotion({
  colour,
  toKing,
  onChoose,
  onCancel,
}: {
  colour: Color;
  /** In antichess a pawn may become a king too. */
  toKing?: boolean;
  onChoose(role: Role): void;
  onCancel(): void;
}) {
  return (
    <Dialog title={tc("a pawn", "Promote to")} onClose={onCancel}>
      <div class="promotion">
        {(toKing ? ([...ROLES, "king"] as const) : ROLES).map((role) => (
          <button
            key={role}
            type="button"
            class="cg-wrap"
            aria-label={capital(PIECES[role])}
            onClick={() => onChoose(role)}
          >
            <piece class={`${role} ${colour}`} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}
