/** The field in which a guest chooses what to be called. */

import { useId, useState } from "preact/hooks";
import { request } from "../hall/commands";
import { reasonOf } from "../hall/news";
import { reachable, refreshSituation, situation } from "../hall/situation";
import { t } from "../language/text";
import { type Fields, submitted } from "./form";
import { useOnce } from "./Press";

/** `onChosen` is called once the hall has taken the name. */
export function GuestName({ onChosen }: { onChosen?(): void }) {
  const [fault, setFault] = useState("");
  const [busy, once] = useOnce();
  const about = useId();
  async function choose(field: Fields) {
    try {
      await request(`my name ${field("name")}`);
      await refreshSituation();
      setFault("");
      onChosen?.();
    } catch (error) {
      setFault(reasonOf(error));
    }
  }
  return (
    <form class="stack" onSubmit={submitted((field) => once(() => choose(field)))}>
      <div class="row">
        <label class="grow">
          {t("Your name")}
          <input
            name="name"
            required
            maxLength={24}
            autocomplete="nickname"
            defaultValue={situation.value?.name ?? ""}
            aria-describedby={about}
            aria-invalid={Boolean(fault)}
          />
        </label>
        <button type="submit" class="end" disabled={busy || !reachable.value}>
          {t("Save")}
        </button>
      </div>
      <p id={about} aria-live="polite" class={fault ? "bad" : "muted"}>
        {fault || t("Everyone sees it, marked as a guest's, and can challenge you by it.")}
      </p>
    </form>
  );
}
