/** The tab that shows the evidence on one account, with what an administrator can do about it. */

import { useEffect, useState } from "preact/hooks";
import { inquire } from "../../hall/commands";
import { reasonOf } from "../../hall/news";
import { t } from "../../language/text";
import { local } from "../../language/twins";
import { go, here, pageNumber, paths } from "../../route";
import { submitted } from "../../ui/form";
import { Pager } from "../../ui/Pager";
import { PlayerLink } from "../../ui/PlayerLink";
import { Refusal } from "../../xmpp/stanzas";
import { SanctionDialog } from "../SanctionDialog";
import type { Evidence } from "./model";
import { RefundDialog } from "./RefundDialog";
import { SectionCard } from "./SectionCard";

const WAIT_MS = 10_000;

export function FairPlayTab() {
  const [who, page] = [here.value.searchParams.get("who") ?? "", pageNumber.value];
  const { evidence, fault } = useEvidence(who && `fair play ${who.includes("@") ? "xmpp:" : ""}${who} ${page}`);
  return (
    <>
      <section class="card">
        <h2>{t("Fair play")}</h2>
        <form key={who} class="row" onSubmit={submitted((field) => go(paths.fairPlay(field("who").trim())))}>
          <label class="grow">
            {t("Nick or address")}
            <input name="who" required defaultValue={who} maxLength={140} autocomplete="off" autocapitalize="none" />
          </label>
          <button type="submit" class="end">
            {t("Find")}
          </button>
        </form>
        <p role="status" class={fault ? "answer bad" : "answer muted"}>
          {fault || (who && !evidence ? t("Loading…") : "")}
        </p>
      </section>
      {evidence && <Account evidence={evidence} page={page} />}
    </>
  );
}

/** Asks again while reviews are on their way. */
function useEvidence(words: string): { evidence?: Evidence; fault?: string } {
  const [found, setFound] = useState<{ words: string; evidence?: Evidence; fault?: string }>();
  useEffect(() => {
    let [wanted, timer] = [true, 0];
    async function load() {
      try {
        const evidence = await inquire<Evidence>(words);
        if (!wanted) return;
        setFound({ words, evidence });
        if (evidence.sections.some((section) => section.waiting)) timer = setTimeout(load, WAIT_MS);
      } catch (error) {
        if (!wanted) return;
        const fault = error instanceof Refusal ? error.message : reasonOf(error); // It may offer addresses.
        setFound((last) => ({ ...(last?.words === words && last), words, fault }));
        if (error instanceof Refusal && ["unavailable", "limited"].includes(error.condition))
          timer = setTimeout(load, WAIT_MS);
      }
    }
    if (words) load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [words]);
  return found?.words === words ? found : {};
}

function Account({ evidence, page }: { evidence: Evidence; page: number }) {
  const [dialog, setDialog] = useState<"refund" | "ban">();
  const { jid } = evidence;
  const close = () => setDialog(undefined);
  return (
    <>
      <section class="card">
        <div class="row spread wrap">
          <h2>
            <PlayerLink jid={jid} />
          </h2>
          {evidence.marks.length ? (
            <span class="tag bad">{t("Worth a look")}</span>
          ) : (
            <span class="tag">{t("Nothing is marked")}</span>
          )}
        </div>
        {evidence.bot && <p>{t("This account is a declared bot, which may use an engine.")}</p>}
        <p>{local(evidence, "caution")}</p>
        <p class="muted">{local(evidence, "blind_spots")}</p>
      </section>
      {evidence.sections.map((section) => (
        <SectionCard key={section.title} section={section} />
      ))}
      <Pager page={page} more={evidence.more} onTurn={(next) => go(`${paths.fairPlay(jid)}&page=${next}`)} />
      <div class="row fill">
        <button type="button" onClick={() => setDialog("refund")}>
          {t("Give rating back…")}
        </button>
        <button type="button" class="danger" onClick={() => setDialog("ban")}>
          {t("Ban…")}
        </button>
      </div>
      {dialog === "refund" && <RefundDialog jid={jid} onClose={close} />}
      {dialog === "ban" && <SanctionDialog kind="ban" jid={jid} onClose={close} />}
    </>
  );
}
