/** Asks the web service about a link, for an account, or for a new password. The routes are in account_routes.py. */

import { useEffect, useState } from "preact/hooks";
import { inLanguage } from "../language/twins";
import { here } from "../route";
import { Refusal, SILENCE } from "../xmpp/stanzas";

const PATIENCE_MS = 15_000;

/** A refusal whose code names the field that is wrong, or says why a link does not work. */
export class FormRefusal extends Refusal {
  constructor(
    condition: string,
    text: string,
    readonly code: string,
  ) {
    super(condition, text);
  }
}

export interface Offer {
  kind: "member" | "admin" | "first" | "reset";
  /** The account whose password a reset link sets. */
  account: string | null;
}

type Form = Partial<Record<"secret" | "name" | "password" | "old", string>>;

/** Resolves to the answer, or rejects with a `Refusal`. Sending the same form again does no harm. */
export async function post<Answer = { account: string }>(route: string, form: Form): Promise<Answer> {
  const response = await fetch(inLanguage(`/account/${route}`), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(form),
    // Under the page's own policy, which sends no referrer, a browser may give the origin as "null".
    referrerPolicy: "same-origin",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (answer && response?.ok) return answer;
  throw answer?.text ? new FormRefusal(answer.condition, answer.text, answer.code) : SILENCE;
}

/** The secret in the page's address, without any full stop or bracket that came with it. Empty if there is none. */
export const secretHere = () => here.value.hash.slice(1).toLowerCase().replace(/\W.*/, "");

/** What a link is for, or why it does not work. Neither is known at first. Asking does not use the link. */
export function useOffer(secret: string): { offer?: Offer; fault?: Refusal } {
  const [found, setFound] = useState({});
  useEffect(() => {
    post<Offer>("link", { secret }).then(
      (offer) => setFound({ offer }),
      (fault) => setFound({ fault }),
    );
  }, [secret]);
  return found;
}
