/** The dialogs of a home game: inviting friends, new stakes, removing someone, and the night so far. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { act, actIq, inquire, request } from "../hall/commands";
import { refresh } from "../hall/listings";
import { useLoaded } from "../hall/loading";
import { nameOf, withNames } from "../hall/names";
import { reasonOf } from "../hall/news";
import { can, readNotice } from "../hall/protocol";
import { askAround } from "../hall/tables";
import { t, tc } from "../language/text";
import { local } from "../language/twins";
import { NewStakes } from "../poker/StakesFields";
import type { ChipState } from "../table/chips";
import { Invitation } from "../table/Invitation";
import { Confirm } from "../ui/Confirm";
import { Dialog } from "../ui/Dialog";
import { submitted } from "../ui/form";
import { Press, useOnce } from "../ui/Press";
import { friends } from "../xmpp/roster";
import { NightSummary } from "./NightSummary";
import type { Summary } from "./night";

export interface DialogProps {
  state: ChipState;
  onClose(): void;
}

interface FormProps {
  submit: string;
  /** Is given the values of the fields named `word`. Resolves to what the user is to read, or rejects with a `Refusal`. */
  send(words: string[]): Promise<string>;
  children: ComponentChildren;
}

function CommandForm({ submit, send, children }: FormProps) {
  const [[answer, failed], setAnswer] = useState(["", false]);
  const [busy, once] = useOnce();
  const ask = (form: HTMLFormElement) =>
    send(new FormData(form).getAll("word").map(String).filter(Boolean)).then(
      (text) => {
        form.reset();
        setAnswer([text, false]);
      },
      (error) => setAnswer([reasonOf(error), true]),
    );
  return (
    <form class="stack" onSubmit={submitted((_, form) => once(() => ask(form)))}>
      {children}
      {answer && (
        <p role={failed ? "alert" : "status"} class={failed ? "answer bad" : "answer"}>
          {withNames(String(answer))}
        </p>
      )}
      <button type="submit" class="primary" aria-disabled={busy}>
        {submit}
      </button>
    </form>
  );
}

export function InviteDialog({ state, onClose }: DialogProps) {
  const contacts = friends.value.filter(({ jid }) => !state.view.seats?.some((one) => one?.player === jid));
  async function send(names: string[]) {
    const result = await request(`${state.table} invite ${names.join(", ")}`);
    refresh();
    return readNotice(result)?.text ?? "";
  }
  return (
    <Dialog title={t("Invite friends")} onClose={onClose}>
      <CommandForm submit={t("Send the invitations")} send={send}>
        <label>
          {t("Names or addresses, with commas between them")}
          <input
            name="word"
            required={!contacts.length}
            autocapitalize="none"
            placeholder={t("ana, ben@example.net")}
          />
        </label>
        {contacts.map(({ jid, name }) => (
          <label key={jid} class="check">
            <input type="checkbox" name="word" value={jid} /> {name}
          </label>
        ))}
      </CommandForm>
      <div class="by-link">
        <Invitation state={state} />
      </div>
    </Dialog>
  );
}

export function StakesDialog({ state, onClose }: DialogProps) {
  const { prizes, buy_in } = state.view;
  async function send(words: string[]) {
    if (words.length) await askAround(state.table, (to) => actIq(to, `stakes ${words.join(" ")}`));
    onClose();
    return "";
  }
  return (
    <Dialog title={t("Change the stakes")} onClose={onClose}>
      <CommandForm submit={prizes ? tc("the stakes", "Change them") : t("Change from the next hand")} send={send}>
        <p class="muted">
          {t("The table plays {title}. Fill in what is to change.", { title: local(state.view, "title") })}
          {buy_in && !prizes && ` ${t("The others then sit out until they agree.")}`}
        </p>
        <div class="fields">
          <NewStakes sitAndGo={Boolean(prizes)} />
        </div>
      </CommandForm>
    </Dialog>
  );
}

function tellRemoval({ view }: ChipState): string {
  if (view.prizes)
    return t("Whoever is removed gets their fee back, and cannot sit down again unless you let them back in.");
  const fate = t("Whoever is removed finishes their hand, and cannot sit down again unless you let them back in.");
  return view.own_chips ? fate : `${fate} ${tc("whoever is removed", "They keep their chips.")}`;
}

export function PlayersDialog({ state, onClose }: DialogProps) {
  const { seats = [], host, hall } = state.view;
  const removed = hall.home?.removed ?? [];
  const others = seats.flatMap((one) =>
    one && one.player !== host && !removed.includes(one.player) ? one.player : [],
  );
  return (
    <Dialog title={t("Players")} onClose={onClose}>
      <p class="muted">{others.length + removed.length ? tellRemoval(state) : t("Nobody else has sat down yet.")}</p>
      <ul class="listing removals">
        {others.map((jid) => (
          <li key={jid}>
            <strong>{nameOf(jid)}</strong>
            {can(state, "kick") && (
              <Confirm
                question={t("Remove {name}?", { name: nameOf(jid) })}
                yes={t("Yes, remove")}
                onConfirm={() => act(state, `kick ${jid}`)}
              >
                {t("Remove")}
              </Confirm>
            )}
          </li>
        ))}
        {removed.map((jid) => (
          <li key={`removed ${jid}`}>
            <strong>{nameOf(jid)}</strong>
            {can(state, "readmit") && <Press onPress={() => act(state, `readmit ${jid}`)}>{t("Let back in")}</Press>}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function SoFarDialog({ state, onClose }: DialogProps) {
  const words = `summary ${state.table}`;
  const { data, fault } = useLoaded(words, () => inquire<Summary>(words));
  return (
    <Dialog title={t("The night so far")} onClose={onClose}>
      {data ? <NightSummary summary={data} /> : <p role="status">{fault || t("Loading…")}</p>}
    </Dialog>
  );
}
