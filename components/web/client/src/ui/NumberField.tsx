/** A field for amounts. One of the type `number` follows the browser's language, and may read 1.500 as one and a half. */

import { useState } from "preact/hooks";
import { formatNumber } from "../language/formats";
import { readWhole } from "../language/numbers";
import { t } from "../language/text";

interface Props {
  label: string;
  name: string;
  wide?: boolean;
  /** The words that the form gives for what is typed, or undefined if that cannot be read. */
  read?(text: string): string | undefined;
  /** What to type, for someone who has typed something else. */
  hint?: string;
  usual?: string;
  placeholder?: string;
  required?: boolean;
  inputMode?: "numeric" | "text";
}

const HINT = t("A whole number, such as {number}", { number: formatNumber(1500) });

export const digitsOf = (text: string) => readWhole(text)?.toString();

export function NumberField({ label, name, wide, read = digitsOf, hint = HINT, usual = "", ...attributes }: Props) {
  const [words, setWords] = useState(usual);
  function take(field: HTMLInputElement) {
    const found = field.value && read(field.value);
    field.setCustomValidity(found === undefined ? hint : "");
    setWords(found ?? "");
  }
  return (
    <label class={wide ? "wide" : undefined}>
      {label}
      <input
        inputMode="numeric"
        autocomplete="off"
        defaultValue={usual}
        onInput={(event) => take(event.currentTarget)}
        {...attributes}
      />
      <input type="hidden" name={name} value={words} />
    </label>
  );
}
