/** Reads a whole number as the reader writes it: 1,500 in English, 1.500 in German, and 1 500 or 1500 in any language. */

import { formatNumber } from "./formats";

const GROUP_MARK = formatNumber(1_000_000).charAt(1);

/** Undefined for anything else, so that 2,000 is never taken for 2. */
export function readWhole(text: string): number | undefined {
  const spaced = text.trim().replaceAll(GROUP_MARK, " ");
  return /^(\d+|\d{1,3}(\s\d{3})+)$/.test(spaced) ? Number(spaced.replace(/\s/g, "")) : undefined;
}
