/** At a tournament's table: which tournament and round it is, and afterwards the way back. */

import { useEffect, useRef, useState } from "preact/hooks";
import { useArchive } from "../hall/loading";
import { nameOf } from "../hall/names";
import type { State } from "../hall/protocol";
import { hallNow } from "../hall/situation";
import { t, tc } from "../language/text";
import { go, paths } from "../route";
import { Level } from "./Level";
import type { FloorState, Summary } from "./model";
import { Countdown } from "./Stage";
import { calledOf, roundName } from "./words";

const BACK_SECONDS = 10;

interface Occasion extends Summary {
  /** Null in a freezeout. `draw_odds` is the seat that wins the match by a draw. */
  pairing: { round: number; leg: number; draw_odds: number | null } | null;
}

function writeRound({ pairing, ...tournament }: Occasion): string {
  if (!pairing || tournament.format === "arena") return "";
  const round = roundName(tournament, pairing.round);
  return pairing.leg > 1 ? t("{round}, game {number}", { round, number: pairing.leg }) : round;
}

/** The link back to the tournament. A player who has just seen their game end is taken there after a countdown. */
function WayBack({ id, state }: { id: string; state: State }) {
  const isPlaying = state.seat !== null && state.status !== "finished";
  const hasPlayed = useRef(false);
  const [leavesAt, setLeavesAt] = useState<number | null>(null);
  useEffect(() => {
    setLeavesAt(hasPlayed.current && !isPlaying ? hallNow() + BACK_SECONDS : null);
    hasPlayed.current = isPlaying;
  }, [isPlaying]);
  useEffect(() => {
    if (leavesAt === null) return;
    const timer = setTimeout(() => go(paths.tournament(id)), 1000 * BACK_SECONDS);
    const stay = () => document.querySelector("input:focus") && setLeavesAt(null); // They are writing something.
    addEventListener("input", stay);
    return () => {
      clearTimeout(timer);
      removeEventListener("input", stay);
    };
  }, [leavesAt]);
  if (leavesAt === null && state.status !== "finished") return null;
  return (
    <div class="row fill">
      <a class="button primary" href={paths.tournament(id)}>
        {t("Back to the tournament")} {leavesAt !== null && <Countdown until={leavesAt} />}
      </a>
      {leavesAt !== null && (
        <button type="button" onClick={() => setLeavesAt(null)}>
          {tc("on this page", "Stay")}
        </button>
      )}
    </div>
  );
}

function Strip({ id, state }: { id: string; state: FloorState }) {
  const { data } = useArchive<Occasion>(`tournaments/${id}/${state.table}`);
  const [odds, floor] = [data?.pairing?.draw_odds ?? null, state.view.freezeout];
  return (
    <div class="occasion">
      <p>
        <a href={paths.tournament(id)}>
          <bdi>{data ? calledOf(data) : t("Tournament")}</bdi>
        </a>{" "}
        <span>{data && writeRound(data)}</span>
      </p>
      {odds !== null && <p>{t("A draw wins the match for {name}.", { name: nameOf(state.view.players[odds]) })}</p>}
      {floor && state.status !== "finished" && <Level floor={floor} state={state} />}
      <WayBack id={id} state={state} />
    </div>
  );
}

export function AtTable({ state }: { state: State }) {
  const id = state.view.tournament;
  return id ? <Strip id={id} state={state as FloorState} /> : null;
}
