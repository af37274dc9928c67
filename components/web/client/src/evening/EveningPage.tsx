/** The user's own review of an evening of poker. It holds their cards, so it comes from the arbiter, not the web. */

import { useState } from "preact/hooks";
import { command, inquire } from "../hall/commands";
import { useLoaded } from "../hall/loading";
import { capital } from "../language/formats";
import { t, tn } from "../language/text";
import { local } from "../language/twins";
import { go, here, paths } from "../route";
import { CardsWithheld } from "../table/Withheld";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/title";
import { Refusal } from "../xmpp/stanzas";
import { ChosenHand } from "./ChosenHand";
import { Graph } from "./Graph";
import { AllIns, Figures, Hands } from "./lists";
import { type Evening, gain, tone } from "./model";

/** Resolves to null for someone who plays encrypted, since the hall does not send their cards here. */
const load = (id: string) =>
  inquire<Evening>(`review ${id}`).catch((error) =>
    error instanceof Refusal && error.condition === "forbidden" ? null : Promise.reject(error),
  );

/** `id` is a table's or a freezeout's. `?hand=12` chooses a hand, and without it the last is shown. */
export function EveningPage({ id }: { id: string }) {
  const [attempt, setAttempt] = useState(0);
  const { data: evening, fault } = useLoaded(`${id} ${attempt}`, () => load(id));
  useTitle(t("Your evening"));
  if (evening === null) {
    return (
      <div class="absent">
        <h1>{t("Your evening")}</h1>
        <CardsWithheld onShow={() => command("encryption off").then(() => setAttempt(attempt + 1))} />
      </div>
    );
  }
  if (!evening) return <Placeholder fault={fault} />;

  const { hands = [] } = evening; // The review of another game has none.
  const asked = hands.findIndex(([number]) => number === Number(here.value.searchParams.get("hand")));
  const at = asked < 0 ? hands.length - 1 : asked;
  const row = hands[at];
  if (!row) return <Placeholder fault={t("This is not a poker table.")} />;

  const choose = (number?: number) => go(paths.evening(id, number), { replace: true });
  const chooseAt = (index: number) => choose(hands[index]?.[0]);
  function show(number: number) {
    choose(number);
    document.querySelector(".chosen-hand")?.scrollIntoView({ block: "nearest" });
  }
  return (
    <div class="evening">
      <section class="card course">
        <div class="row spread">
          <div>
            <h1>{t("Your evening")}</h1>
            <p class="muted">
              {capital(local(evening, "title"))} · {tn("{count} hand", "{count} hands", hands.length)}
            </p>
          </div>
          <strong class={`figure ${tone(evening.net)}`}>{gain(evening.net)}</strong>
        </div>
        <Graph evening={evening} at={at} onChoose={chooseAt} />
        {evening.note && <p class="aside">{local(evening, "note")}</p>}
      </section>
      <ChosenHand
        id={id}
        row={row}
        onPrevious={at > 0 ? () => chooseAt(at - 1) : undefined}
        onNext={at < hands.length - 1 ? () => chooseAt(at + 1) : undefined}
      />
      <Figures evening={evening} />
      <AllIns evening={evening} onChoose={show} />
      <Hands evening={evening} at={at} onChoose={show} />
    </div>
  );
}
