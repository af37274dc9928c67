/** Reads a whole number however its thousands are marked. One language may have both 1,500 and 1.500, as Spanish does. */

const WHOLE = /^(\d+|[1-9]\d{0,2}([,.'’ ])\d{3}(\2\d{3})*)$/;

/** Undefined for anything else, so that 2,50 is never taken for 2 or for 250. */
export function readWhole(text: string): number | undefined {
  const plain = text.trim().replace(/\s/g, " ");
  return WHOLE.test(plain) ? Number(plain.replace(/\D/g, "")) : undefined;
}
