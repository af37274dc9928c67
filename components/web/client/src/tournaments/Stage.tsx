/** Where a tournament stands, with a countdown to whatever is due. It counts by the hall's time, not the device's. */

import { useEffect, useState } from "preact/hooks";
import { hallNow, reachable } from "../hall/situation";
import { writeWait } from "../table/clock";
import type { Summary } from "./model";
import { stageOf } from "./words";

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

/** While the hall is away, a break and an arena's clock stand still, so they are not counted down. */
export function Stage({ of }: { of: Summary }) {
  const [words, until] = stageOf(of);
  if (until === undefined) return <>{words}</>;
  if (of.status === "playing" && !reachable.value) return <>In play</>;
  return (
    <>
      {words} <Countdown until={until} />
    </>
  );
}
