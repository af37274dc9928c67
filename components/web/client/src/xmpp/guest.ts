/** The guest that this browser is when nobody is signed in: always the same one. */

import { hex, sha256 } from "../sha256";
import { site } from "../site";
import { kept } from "../storage";
import { newSecret } from "./hashChain";
import type { Credentials } from "./identity";

const NAME_DIGITS = 20;
const secret = kept<string>("localStorage", "guest");

/** Set once the server has refused this browser's guest credentials, so that this tab does not offer them again. */
export const guestRefused = kept<boolean>("sessionStorage", "guest-refused");

/** Credentials that leave the name to the server. By SASL ANONYMOUS it is a new one each time. */
export const ANONYMOUS: Credentials = { jid: site.guests, password: "" };

/**
 * This browser's guest credentials. The name is a hash of the secret password, so the server can check the pair without
 * storing it: see mod_auth_tablehall_guests.lua. On plain HTTP there is no password, and `HashChain` proves the name.
 */
export function guest(): Credentials {
  if (!isSecureContext) return ANONYMOUS;
  const password = secret.get() ?? newSecret();
  secret.set(password);
  return { jid: `guest-${hex(sha256(password)).slice(0, NAME_DIGITS)}@${site.guests}`, password };
}
