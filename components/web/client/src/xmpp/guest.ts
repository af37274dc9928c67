/** The guest that this browser is when nobody is signed in: always the same one. */

import { hex, sha256 } from "../sha256";
import { site } from "../site";
import { kept } from "../storage";
import type { Credentials } from "./identity";

const NAME_DIGITS = 20;
const secret = kept<string>("localStorage", "guest");

/** Set once the server has refused this browser's guest credentials, so that this tab does not offer them again. */
export const guestRefused = kept<boolean>("sessionStorage", "guest-refused");

/** SASL ANONYMOUS, which gives a new address each time. */
export const ANONYMOUS: Credentials = { jid: site.guests, password: "" };

/**
 * This browser's guest credentials. The name is a hash of the secret password, so the server can check the pair without
 * storing it: see mod_auth_tablehall_guests.lua.
 */
export async function guest(): Promise<Credentials> {
  if (!isSecureContext) return ANONYMOUS;
  const password = secret.get() ?? hex(crypto.getRandomValues(new Uint8Array(32)));
  secret.set(password);
  return { jid: `guest-${hex(await sha256(password)).slice(0, NAME_DIGITS)}@${site.guests}`, password };
}
