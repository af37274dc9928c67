/**
 * How a guest comes back on plain HTTP, where anyone may be listening: each login gives away the next link of a hash
 * chain, from which no later one can be worked out. mod_auth_tablehall_guests.lua describes the scheme.
 */

import { Strophe } from "strophe.js";
import { hex, sha256, unhex } from "../sha256";
import { kept } from "../storage";

const LENGTH = 10_000;
const ABOVE_ANONYMOUS = 30;

const chain = kept<{ secret: string; used: number }>("localStorage", "guest-chain");

export class HashChain extends Strophe.SASLMechanism {
  constructor() {
    super("X-TABLEHALL-CHAIN", true, ABOVE_ANONYMOUS);
  }

  /** A link counts as used before it is sent, so one that never arrives is of no use after the next login. */
  override onChallenge(): string {
    const stored = chain.get();
    const { secret, used } = stored && stored.used < LENGTH ? stored : { secret: newSecret(), used: 0 };
    const number = used + 1;
    chain.set({ secret, used: number });
    let link = sha256(unhex(secret));
    for (let place = LENGTH; place > number; place--) link = sha256(link);
    return `${number} ${hex(link)}`;
  }
}

export const newSecret = () => hex(crypto.getRandomValues(new Uint8Array(32)));
