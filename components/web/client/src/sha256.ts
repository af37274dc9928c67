/** SHA-256. It is bundled, because browsers offer their own only on HTTPS and on loopback. */

import { sha256 as digest } from "@noble/hashes/sha2.js";

export { bytesToHex as hex, hexToBytes as unhex } from "@noble/hashes/utils.js";

export function sha256(data: string | Uint8Array): Uint8Array {
  return digest(typeof data === "string" ? new TextEncoder().encode(data) : data);
}
