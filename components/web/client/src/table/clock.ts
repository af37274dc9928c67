/** Counts a seat's clock down from the last state. It is only a display: the arbiter decides when time is up. */

import { useEffect, useState } from "preact/hooks";
import type { State } from "../hall/protocol";

const TICK_MS = 100;
export const LOW_MS = 10_000;

/** A seat's milliseconds left, or null without a clock. While `running`, the component re-renders as they tick. */
export function useClock(state: State, seat: number, running: boolean): number | null {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTick(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [running]);
  const left = state.view.clocks?.[seat];
  return left === undefined ? null : Math.max(0, left - (running ? performance.now() - state.received : 0));
}

export function writeClock(ms: number): string {
  const two = (count: number) => String(count).padStart(2, "0");
  const seconds = Math.floor(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours) return `${hours}:${two(minutes % 60)}:${two(seconds % 60)}`;
  return `${minutes}:${two(seconds % 60)}${ms < LOW_MS ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}
