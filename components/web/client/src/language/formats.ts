/** Numbers, lists, times and capitals, as the reader's language writes them. */

import { ENGLISH, language } from "./catalogue";

/** Dates follow the browser's region where it has one for this language, since 3/4 is not the same day everywhere. */
const regional = () => navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;
const numbers = new Intl.NumberFormat(language);

export const formatNumber = (value: number, options?: Intl.NumberFormatOptions) =>
  options ? value.toLocaleString(language, options) : numbers.format(value);

/** A gain with its plus sign, or a loss with its minus. */
export const formatSigned = (value: number) => formatNumber(value, { signDisplay: "exceptZero" });

/** "A, B and C", or with "disjunction" "A, B or C". */
export const formatList = (items: string[], type: Intl.ListFormatType = "conjunction") =>
  new Intl.ListFormat(language === ENGLISH ? "en-GB" : language, { type }).format(items);

/** A moment, given in Unix seconds, in the reader's time zone. */
export const formatMoment = (at: number, options: Intl.DateTimeFormatOptions) =>
  new Date(1000 * at).toLocaleString(regional(), options);

export const formatDay = (at: number) => formatMoment(at, { dateStyle: "medium" });

/** "3 days", or with "narrow" "3d". */
export const formatDuration = (amount: number, unit: Unit, unitDisplay: "long" | "short" | "narrow" = "long") =>
  formatNumber(amount, { style: "unit", unit, unitDisplay });

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

type Unit = "second" | "minute" | "hour" | "day" | "week" | "month" | "year";
