/** A live game of blocks: the user's well, and in a race the other one. */

import type { ComponentChildren, TargetedMouseEvent } from "preact";
import { useRef } from "preact/hooks";
import type { State } from "../hall/protocol";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { Match } from "../table/Match";
import { MoveBox } from "../table/MoveBox";
import { PlayerBar } from "../table/PlayerBar";
import { type Aiming, useAiming, useKeys } from "./aiming";
import { Controls } from "./Controls";
import { Shape, Well } from "./Drawing";
import { landing, turnsOf } from "./pieces";
import type { BlocksView } from "./view";

/** A well that follows the pointer. A click drops the piece; a finger, which hides it, only aims. */
function OwnWell({ view, seat, aiming }: { view: BlocksView; seat: number; aiming: Aiming | null }) {
  const rows = view.grids[seat] ?? [];
  const byMouse = useRef(false);
  const handlers = aiming && {
    onPointerMove: aiming.point,
    onPointerDown(event: TargetedMouseEvent<HTMLElement> & PointerEvent) {
      byMouse.current = event.pointerType === "mouse";
      aiming.point(event);
    },
    onClick: ({ detail: clicks }: MouseEvent) => byMouse.current && clicks === 1 && aiming.drop(),
  };
  const ghost = aiming ? { ...aiming, cells: landing(rows, aiming.shape, aiming.column) } : undefined;
  return (
    <div class={aiming ? "own-well aiming" : "own-well"} {...handlers}>
      <Well width={view.width} height={view.height} rows={rows} ghost={ghost} />
    </div>
  );
}

function Coming({ label, piece }: { label: string; piece: string | null }) {
  const [cells] = piece ? turnsOf(piece) : [];
  if (!piece || !cells) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd>
        <span class="unseen">{piece}</span>
        <Shape piece={piece} cells={cells} />
      </dd>
    </>
  );
}

/** While the user is `aiming` the piece in play, the well and the controls show it. */
export function Facts({ view, seat, aiming = false }: { view: BlocksView; seat: number; aiming?: boolean }) {
  const { lines, placed, pieces, piece, next, over } = view;
  return (
    <dl class="facts">
      <dt>{tc("blocks", "Lines")}</dt>
      <dd>{lines[seat]}</dd>
      {/* Translators: how many pieces have been dropped. */}
      <dt>{tc("blocks", "Placed")}</dt>
      <dd>{pieces ? `${placed}/${pieces}` : placed}</dd>
      {/* Translators: labels of the piece in play and, as "Next", of the one after it. */}
      {!over && !aiming && <Coming label={tc("blocks", "Now")} piece={piece} />}
      {!over && <Coming label={tc("blocks", "Next")} piece={next} />}
    </dl>
  );
}

/** The other well of a race, under its player's bar. Nothing in a game for one. */
export function Rival({ view, seat, children }: { view: BlocksView; seat: number; children: ComponentChildren }) {
  const rows = view.grids[seat];
  if (!rows) return null;
  return (
    <div class="rival">
      {children}
      <Well width={view.width} height={view.height} rows={rows} />
      <dl class="facts">
        <dt>{tc("blocks", "Lines")}</dt>
        <dd>{view.lines[seat]}</dd>
      </dl>
    </div>
  );
}

export function BlocksTable({ state }: { state: State<BlocksView> }) {
  const { view } = state;
  const aiming = useAiming(state);
  useKeys(state, aiming);
  const near = state.seat ?? 0;
  return (
    <>
      <section class="stage" aria-label={t("The game")} style={{ "--columns": view.width, "--rows": view.height }}>
        <PlayerBar state={state} seat={near} />
        <OwnWell view={view} seat={near} aiming={aiming} />
        <div class="panel">
          <Facts view={view} seat={near} aiming={Boolean(aiming)} />
          {aiming && <Controls aiming={aiming} />}
        </div>
      </section>
      <section class="side card">
        <h1>{capital(local(view, "title"))}</h1>
        <Match state={state} />
        <Rival view={view} seat={1 - near}>
          <PlayerBar state={state} seat={1 - near} />
        </Rival>
        <MoveBox state={state} example={t("Or type a placement: c2")} />
        {aiming && (
          <p class="muted keys">{t("← and → move the piece, ↑ and ↓ turn it, and the space bar drops it.")}</p>
        )}
      </section>
    </>
  );
}
