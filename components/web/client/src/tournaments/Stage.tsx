/** Where a tournament stands, with a countdown to whatever is due. It counts by the hall's time, not the device's. */

import { useEffect, useState } from "preact/hooks";
import { hallNow, reachable } from "../hall/situation";
import { t, tc } from "../language/text";
import { writeWait } from "../table/clock";
import type { Summary } from "./model";
import { roundName } from "./words";

const TICK_MS = 250;

export function Countdown({ until }: { until: number }) {
  const write = () => writeWait(1000 * Math.max(0, until - hallNow()));
  const [, setShown] = useState("");
  useEffect(() => {
    const timer = setInterval(() => setShown(write()), TICK_MS);
    return () => clearInterval(timer);
  }, [until]);
  return (
    <span role="timer" class="countdown" aria-live="off">
      {write()}
    </span>
  );
}

/** The Unix time of a tournament's start, next round or end, if it is counting down to one. */
export function dueAt(one: Summary): number | null {
  if (one.status === "finished" || one.paused) return null;
  if (one.status === "waiting") return one.starts_at;
  return one.format === "arena" || one.in_break ? one.due_at : null;
}

function stageOf(one: Summary): string {
  if (one.status === "finished")
    return one.cancelled ? tc("one tournament", "Called off") : tc("one tournament", "Finished");
  if (one.paused) return t("Paused by the organiser");
  if (one.status === "waiting") return t("Starts when the organiser says");
  // Translators: {round} is such as "Round 2 of 5" or "Semi-finals".
  if (one.in_break) return t("{round} when the organiser says", { round: roundName(one, one.round + 1) });
  return one.rounds && one.round && !one.at_once ? roundName(one, one.round) : tc("one tournament", "In play");
}

/** While the hall is away, a break and an arena's clock stand still, so they are not counted down. */
export function Stage({ of }: { of: Summary }) {
  const until = dueAt(of);
  if (!until) return <>{stageOf(of)}</>;
  const time = <Countdown until={until} />;
  if (of.status === "waiting") return t("Starts in {time}", { time });
  if (!reachable.value) return <>{tc("one tournament", "In play")}</>;
  if (of.format === "arena") return t("Ends in {time}", { time });
  // Translators: a countdown, as in "Round 2 of 5 in 0:30".
  return t("{round} in {time}", { round: roundName(of, of.round + 1), time });
}
