/** The fields of a form that writes a command. Each gives a value named `word`, which is appended to the command. */

import { formatDuration } from "../language/formats";
import { digitsOf, NumberField } from "./NumberField";

export type Option = string | readonly [words: string, label: string];

/** The usual lengths of a ban or an invitation. */
export const SPANS: Option[] = [
  ["1 hour", formatDuration(1, "hour")],
  ["1 day", formatDuration(1, "day")],
  ["7 days", formatDuration(7, "day")],
  ["30 days", formatDuration(30, "day")],
];

interface ChoiceProps {
  label: string;
  /** For a field that the form reads by itself. */
  name?: string;
  options: Option[];
  usual?: string;
  wide?: boolean;
  onChoose?(words: string): void;
}

export function Choice({ label, name = "word", options, usual, wide, onChoose }: ChoiceProps) {
  return (
    <label class={wide ? "wide" : undefined}>
      {label}
      <select name={name} onChange={(event) => onChoose?.(event.currentTarget.value)}>
        {options.map((option) => {
          const [words, text] = typeof option === "string" ? [option, option] : option;
          return (
            <option key={words} value={words} {...{ defaultSelected: words === usual }}>
              {text}
            </option>
          );
        })}
      </select>
    </label>
  );
}

/** A whole number that follows a `word`. Left empty, it adds nothing, and the hall takes what is `usual`. */
export function Amount({ label, word, usual }: { label: string; word: string; usual?: string }) {
  const read = (text: string) => digitsOf(text) && `${word} ${digitsOf(text)}`;
  return <NumberField label={label} name="word" read={read} placeholder={usual} />;
}
