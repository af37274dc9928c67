/**
 * Messages in the reader's language. Each is a whole sentence or label, written as a literal so that it can be
 * extracted, with a `{name}` for each value. They may be called anywhere, at the top of a module too.
 *
 *     t("{name} has left.", { name })
 *     tn("{count} game", "{count} games", games.length)
 *     tc("poker", "Check")
 *     t("Write to {address}.", { address: <a href={uri}>{jid}</a> })
 */

import { type ComponentChildren, createElement, Fragment, type VNode } from "preact";
import { catalogue } from "./catalogue";
import { formatNumber } from "./formats";

type Names<Message> = Message extends `${string}{${infer Name}}${infer Rest}` ? Name | Names<Rest> : never;

/** A number is shown as it is, which suits a rating or a round. Pass an amount through `formatNumber`. */
type Plain = string | number;
type Rich = Plain | VNode;

/** The values for a message's placeholders, which the compiler asks for by name. */
type Values<Name extends string, Value> = [Name] extends [never] ? [] : [values: Record<Name, Value>];
type Uncounted<Message> = Exclude<Names<Message>, "count">;

/** The message, with its placeholders filled. It is a string, unless a value is an element. */
export function t<M extends string>(message: M, ...values: Values<Names<M>, Plain>): string;
export function t<M extends string>(message: M, ...values: Values<Names<M>, Rich>): VNode;
export function t(message: string, values = {}) {
  return filled(translated(message) ?? message, values);
}

/** As `t`, for words that have several senses. Only translators see the context. */
export function tc<M extends string>(context: string, message: M, ...values: Values<Names<M>, Plain>): string;
export function tc<M extends string>(context: string, message: M, ...values: Values<Names<M>, Rich>): VNode;
export function tc(context: string, message: string, values = {}) {
  return filled(translated(`${context}\u0004${message}`) ?? message, values);
}

/** As `t`, in the plural form for `count`. That fills `{count}`, with its digits grouped. */
export function tn<M extends string>(
  one: string,
  other: M,
  count: number,
  ...values: Values<Uncounted<M>, Plain>
): string;
export function tn<M extends string>(
  one: string,
  other: M,
  count: number,
  ...values: Values<Uncounted<M>, Rich>
): VNode;
export function tn(one: string, other: string, count: number, values = {}) {
  const message = translated(one, formOf(count)) ?? (count === 1 ? one : other);
  return filled(message, { count: formatNumber(count), ...values });
}

function translated(key: string, form = 0): string | undefined {
  if (!Object.hasOwn(catalogue.messages, key)) return undefined;
  return [catalogue.messages[key]].flat()[form];
}

/** The rules of gettext tell large counts apart only by their last two digits, and by being whole millions. */
function formOf(count: number): number | undefined {
  const whole = Number.isInteger(count) ? Math.abs(count) : Math.max(2, Math.ceil(Math.abs(count)));
  return catalogue.forms[whole < 200 ? whole : whole % 1e6 ? 100 + (whole % 100) : 200];
}

function filled(message: string, values: Record<string, Rich>): ComponentChildren {
  const parts = message.split(/\{(\w+)\}/).map((part, at) => (at % 2 ? values[part] : part));
  return parts.some((part) => typeof part === "object") ? createElement(Fragment, null, ...parts) : parts.join("");
}
