/** A finished game, step by step, as the user saw it or a spectator did. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Facts, Rival } from "../blocks/BlocksTable";
import { Well } from "../blocks/Drawing";
import type { BlocksView } from "../blocks/view";
import type { ChessView } from "../chess/ChessTable";
import { tip } from "../chess/line";
import { MoveList } from "../chess/MoveList";
import { type Rules, WithRules } from "../chess/rules";
import { t } from "../language/text";
import { Felt } from "../poker/Felt";
import { HandLog } from "../poker/HandLog";
import { Verified } from "../poker/Verified";
import type { PokerView } from "../poker/view";
import { PlainText } from "../table/PlainText";
import { Stepper } from "../ui/Stepper";
import { me } from "../xmpp/link";
import { frameAt, lineOf } from "./chessFrames";
import { ReplayBar } from "./ReplayBar";
import type { Replay } from "./replay";

interface Props<View> {
  replay: Replay<View>;
  head: ComponentChildren;
  foot: ComponentChildren;
}

export function ChessReplay(props: Props<ChessView>) {
  const { variant } = props.replay.frames[0].view;
  return <WithRules variant={variant}>{(rules) => <Moves {...props} rules={rules} />}</WithRules>;
}

function Moves({ replay, head, foot, rules }: Props<ChessView> & { rules: Rules }) {
  const { players } = replay;
  const line = useMemo(() => lineOf(replay, rules.startAt), [replay, rules]);
  const [at, setAt] = useState(line.length - 1);
  const near = Number(players[1] === me.value);
  const bar = (seat: number) => <ReplayBar replay={replay} seat={seat} at={frameAt(replay, line, at)} />;
  return (
    <>
      <section class="stage" aria-label={t("The game")}>
        {bar(1 - near)}
        <rules.Board ply={line[at] ?? tip(line)} orientation={near ? "black" : "white"} />
        {bar(near)}
      </section>
      <section class="side card">
        {head}
        <MoveList line={line} at={at} onStep={setAt} />
        {rules.brief && <p class="variant-rules">{rules.brief}</p>}
        {foot}
      </section>
    </>
  );
}

export function PokerReplay({ replay: { frames, players }, head, foot }: Props<PokerView>) {
  const [at, setAt] = useState(frames.length - 1);
  const frame = frames[at] ?? frames[0];
  const view = useMemo(() => ({ ...frame.view, players }), [frame, players]);
  return (
    <>
      <section class="stage" aria-label={t("The game")}>
        <Felt view={view} turn={frame.turn} near={Math.max(0, players.indexOf(me.value))} />
        <Stepper at={at} last={frames.length - 1} onStep={setAt} />
      </section>
      <section class="side card">
        {head}
        <Verified view={view} />
        <HandLog view={view} />
        {foot}
      </section>
    </>
  );
}

export function BlocksReplay({ replay, head, foot }: Props<BlocksView>) {
  const { frames, players } = replay;
  const [at, setAt] = useState(frames.length - 1);
  const { view } = frames[at] ?? frames[0];
  const near = Number(players[1] === me.value);
  return (
    <>
      <section class="stage" aria-label={t("The game")} style={{ "--columns": view.width, "--rows": view.height }}>
        <ReplayBar replay={replay} seat={near} at={at} />
        <Well width={view.width} height={view.height} rows={view.grids[near] ?? []} />
        <div class="panel">
          <Facts view={view} seat={near} />
          <Stepper at={at} last={frames.length - 1} onStep={setAt} />
        </div>
      </section>
      <section class="side card">
        {head}
        <Rival view={view} seat={1 - near}>
          <ReplayBar replay={replay} seat={1 - near} at={at} />
        </Rival>
        {foot}
      </section>
    </>
  );
}

export function PlainReplay({ replay, head, foot }: Props<unknown>) {
  const { frames, players } = replay;
  const [at, setAt] = useState(frames.length - 1);
  const { text, news } = frames[at] ?? frames[0];
  return (
    <>
      <section class="stage card" aria-label={t("The game")}>
        <PlainText text={text} />
        <p aria-live="polite">{news.join(" ")}</p>
        <Stepper at={at} last={frames.length - 1} onStep={setAt} />
      </section>
      <section class="side card">
        {head}
        {players.map((jid, seat) => jid && <ReplayBar key={seat} replay={replay} seat={seat} at={at} />)}
        {foot}
      </section>
    </>
  );
}
