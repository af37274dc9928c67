/** Counts clocks and timers down from the last state. It is only a display: the arbiter decides when time is up. */

import { useEffect, useState } from "preact/hooks";
import type { State, Timer } from "../hall/protocol";
import { formatDuration, formatNumber } from "../language/formats";

const TICK_MS = 100;
export const LOW_MS = 10_000;
const DECIMAL_MARK = formatNumber(0.1).charAt(1);

/** The milliseconds that the hall's clocks have run since a state. While `running`, the component re-renders. */
function useElapsed(state: State, running: boolean): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setTick(performance.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [running]);
  return running ? Math.max(0, performance.now() - state.received - state.view.hall.paused) : 0;
}

export const isRunning = (state: State, seat: number) => !state.unsure && state.view.hall.running.includes(seat);

/** A seat's milliseconds left, or null if it has no clock or that is not known. */
export function useClock(state: State, seat: number): number | null {
  const elapsed = useElapsed(state, isRunning(state, seat));
  const left = state.view.clocks?.[seat];
  return left === undefined || (state.unsure && !state.view.outcome) ? null : Math.max(0, left - elapsed);
}

/** The table's timer of a kind, for this seat if one is given, with what is `left` of it now. Null if none is known. */
export function useTimer(state: State, kind: Timer["kind"], seat?: number): Timer | null {
  const timers = state.unsure ? [] : state.view.hall.timers;
  const timer = timers.find((one) => one.kind === kind && (seat === undefined || one.seat === seat));
  const elapsed = useElapsed(state, timer !== undefined);
  return timer ? { ...timer, left: Math.max(0, timer.left - elapsed) } : null;
}

/** A wait, in whole seconds that are rounded up, so that it reads 0:00 only when it is over. */
export const writeWait = (ms: number) => writeClock(1000 * Math.ceil(ms / 1000), false);

export function writeClock(ms: number, tenths = ms < LOW_MS): string {
  const two = (count: number) => String(count).padStart(2, "0");
  const seconds = Math.floor(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const days = Math.floor(hours / 24);
  if (days) return `${formatDuration(days, "day", "narrow")} ${formatDuration(hours % 24, "hour", "narrow")}`;
  if (hours) return `${hours}:${two(minutes % 60)}:${two(seconds % 60)}`;
  return `${minutes}:${two(seconds % 60)}${tenths ? DECIMAL_MARK + (Math.floor(ms / 100) % 10) : ""}`;
}
