/** A live game of chess. */

import { COLORS } from "chessops/types";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { act, onItsWay } from "../hall/commands";
import { myTurn, type State } from "../hall/protocol";
import { epoch } from "../hall/situation";
import { look } from "../hall/tables";
import { capital } from "../language/formats";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { Match } from "../table/Match";
import { MoveBox } from "../table/MoveBox";
import { PlayerBar } from "../table/PlayerBar";
import { endsAt, extend, type Line, type Ply, tip, upTo } from "./line";
import { MoveList } from "./MoveList";
import { inEnglish } from "./notation";
import { type Rules, WithRules } from "./rules";

// Translators: write the knight with your language's letter.
const EXAMPLE = t("Or type a move: e4, Nf3");
const VARIANT_EXAMPLES: Record<string, string> = {
  // Translators: write the knight with your language's letter.
  crazyhouse: t("Or type a move: e4, N@f3"),
  horde: t("Or type a move: {moves}", { moves: "e5, d7d6" }),
  "racing-kings": t("Or type a move: {moves}", { moves: "h2h3, a2a3" }),
};

export interface ChessView {
  fen: string;
  last: string | null;
  chess960?: boolean;
  variant?: string;
}

/** The game's moves so far. An update names only the last, so after a gap or a reload all are fetched. */
function useLine({ table, view: { fen, last } }: State<ChessView>, { startAt }: Rules): Line {
  const known = useRef<Line | null>(null);
  const [fetched, setFetched] = useState<Line | null>(null);
  const line = useMemo(() => {
    const candidates = [known.current, fetched].flatMap((one) =>
      one && last ? [extend(one, last), upTo(one, fen)] : [],
    );
    const whole = last ? candidates.find((one) => endsAt(one, fen)) : startAt(fen);
    known.current = whole ?? null;
    return whole ?? startAt(fen);
  }, [fen, last, fetched]);
  useEffect(() => {
    if (known.current) return;
    look<{ start: ChessView; moves: string[] }>(table)
      .then(({ view }) =>
        setFetched(view.moves.map((action) => action.replace("claim ", "")).reduce(extend, startAt(view.start.fen))),
      )
      .catch(() => {}); // The board is right without them, and they are asked for again when the hall is back.
  }, [table, fen, epoch.value]);
  return line;
}

/** The last position, or the one after the user's move while that is on its way. */
function usePresent(state: State<ChessView>, line: Line): Ply {
  const isHere = ({ table, view }: State) => table === state.table && "fen" in view && view.fen === state.view.fen;
  const sent = myTurn(state) ? onItsWay.value.filter((one) => isHere(one.state)) : [];
  const words = sent.map((one) => inEnglish(one.words)).find((one) => extend(line, one) !== line);
  return useMemo(() => tip(words ? extend(line, words) : line), [line, words]);
}

export function ChessTable({ state }: { state: State<ChessView> }) {
  return <WithRules variant={state.view.variant}>{(rules) => <Table state={state} rules={rules} />}</WithRules>;
}

function Table({ state, rules }: { state: State<ChessView>; rules: Rules }) {
  const { view, seat } = state;
  const line = useLine(state, rules);
  const present = usePresent(state, line);
  // Any new move brings the board back to the present.
  const [stepped, setStepped] = useState<{ line: Line; to: number } | null>(null);
  const [flipped, setFlipped] = useState(false);
  const at = stepped?.line === line ? stepped.to : line.length - 1;
  const near = (seat ?? 0) ^ Number(flipped);
  const live = seat !== null && state.status === "playing" && at === line.length - 1;
  return (
    <>
      <section class="stage" aria-label={t("The game")}>
        <PlayerBar state={state} seat={1 - near} />
        <rules.Board
          ply={(at < line.length - 1 && line[at]) || present}
          orientation={near ? "black" : "white"}
          plays={live ? COLORS[seat] : undefined}
          chess960={view.chess960}
          connected={!state.unsure}
          onMove={(words) => act(state, words)}
        />
        <PlayerBar state={state} seat={near} />
      </section>
      <section class="side card">
        <div class="row spread">
          <h1>{capital(local(view, "title"))}</h1>
          <button type="button" class="quiet" aria-pressed={flipped} onClick={() => setFlipped(!flipped)}>
            {tc("turn the board round", "Flip")}
          </button>
        </div>
        {rules.brief && <p class="variant-rules">{rules.brief}</p>}
        <MoveList
          line={line}
          partial={line.length === 1 && view.last !== null}
          at={at}
          onStep={(to) => setStepped({ line, to })}
        />
        <Match state={state} />
        <MoveBox state={state} example={VARIANT_EXAMPLES[view.variant ?? ""] ?? EXAMPLE} />
      </section>
    </>
  );
}
