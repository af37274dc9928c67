/** Makes the sounds with Web Audio, and remembers whether the user wants them. */

import { signal } from "@preact/signals";
import { kept } from "../storage";

/** Each sound's pitches in hertz, the seconds between them, and the seconds for which each rings. */
const TUNES = {
  move: { pitches: [262], step: 0, ring: 0.09 },
  turn: { pitches: [330, 659], step: 0.05, ring: 0.16 },
  start: { pitches: [392, 523, 784], step: 0.11, ring: 0.4 },
  end: { pitches: [587, 494, 392], step: 0.14, ring: 0.55 },
  low: { pitches: [988, 988, 988], step: 0.13, ring: 0.1 },
};
const LOUDNESS = 0.2;

export type Cue = keyof typeof TUNES;

const choice = kept<boolean>("localStorage", "sound");
export const audible = signal(choice.get() ?? true);

let context: AudioContext | undefined;

export function switchSound(on: boolean): void {
  audible.value = on;
  choice.set(on);
  wake();
}

/** Browsers let a page make sound only after a click or a key. */
export function wakeOnGesture(): void {
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, true);
  addEventListener("storage", () => {
    audible.value = choice.get() ?? true; // Another tab may have been switched.
  });
}

function wake(): void {
  if (!audible.peek()) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {}); // The next gesture tries again.
}

export function play(cue: Cue): void {
  // A suspended context would save sounds up, and play them all when it wakes.
  if (context?.state !== "running" || !audible.peek()) return;
  const { pitches, step, ring } = TUNES[cue];
  for (const [index, frequency] of pitches.entries()) {
    const start = context.currentTime + index * step;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(LOUDNESS, start + 0.005)
      .exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + ring);
  }
}
