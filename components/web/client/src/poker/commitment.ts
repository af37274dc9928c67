/** Verifies a Merkle proof of some cards against the hall's commitment to a deck. */

import { t } from "../language/text";
import { hex, sha256, unhex } from "../sha256";
import type { Proof } from "./view";

const LEAF = /^(0|[1-9][0-9]{0,2}):([2-9TJQKA][cdhs]):[0-9A-F]{32}$/;
const HASH = /^[0-9A-F]{64}$/;

/** Thrown when a deal fails its check. The message tells the user what is wrong. */
export class Unproved extends Error {}

export function demand(condition: unknown, complaint: string): asserts condition {
  if (!condition) throw new Unproved(complaint);
}

/** The cards that a proof reveals, by their place in the deck. Throws `Unproved` if it does not match `root`. */
export function provedCards(root: string, size: number, proof: Proof): Map<number, string> {
  const mismatch = t("The proof does not match the commitment.");
  const leaves = new Map<number, { text: string; card: string }>();
  for (const text of proof.cards) {
    const [, place, card] = LEAF.exec(text) ?? [];
    demand(card && Number(place) < size && !leaves.has(Number(place)), t("The proof is malformed."));
    leaves.set(Number(place), { text, card });
  }
  const hashes = [...proof.hashes];

  function node(start: number, width: number): Uint8Array {
    if (![...leaves.keys()].some((place) => start <= place && place < start + width)) {
      const given = hashes.shift();
      demand(given && HASH.test(given), mismatch);
      return unhex(given);
    }
    if (width === 1) return sha256(leaves.get(start)?.text ?? "");
    const half = width / 2;
    return sha256(Uint8Array.of(...node(start, half), ...node(start + half, half)));
  }

  demand(hex(node(0, 2 ** Math.ceil(Math.log2(size)))).toUpperCase() === root && !hashes.length, mismatch);
  return new Map([...leaves].map(([place, { card }]) => [place, card]));
}
