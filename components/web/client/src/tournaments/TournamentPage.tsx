/** One tournament: where it stands, its standings and games, its terms, and its talk. */

import { type Signal, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { may } from "../hall/rights";
import { reachable } from "../hall/situation";
import { t } from "../language/text";
import { Chat } from "../ui/Chat";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/title";
import type { ChatLine } from "../xmpp/room";
import { About } from "./About";
import { Banner } from "./Banner";
import { Bracket } from "./Bracket";
import { Controls } from "./Controls";
import { Floor, Prizes } from "./Floor";
import { Games } from "./Games";
import { type Turned, useFacts, useView } from "./loading";
import type { View } from "./model";
import { Podium } from "./Podium";
import { Standings } from "./Standings";
import { calledOf } from "./words";

const talk = new Map<string, Signal<ChatLine[]>>();

/** A room forgets its talk when it is empty, as it is whenever everyone is at a table. So the page keeps it. */
function talkOf(id: string) {
  if (!talk.has(id)) talk.set(id, signal([]));
  return talk.get(id);
}

function Shown({ view, fault, onTurn }: { view: View; fault: string; onTurn(to: Partial<Turned>): void }) {
  const facts = useFacts(view);
  const can = (reachable.value && facts?.can) || [];
  return (
    <div class="tournament">
      <Banner view={view} facts={facts} can={can} />
      <div class="stack">
        {fault && (
          <p role="status" class="trouble">
            {t("The standings may be out of date. Trying again…")}
          </p>
        )}
        <Controls view={view} can={can} />
        <Podium view={view} />
        <Bracket view={view} />
        <Floor view={view} onTurn={(boards) => onTurn({ boards })} />
        <Standings view={view} entered={facts?.me?.status === "in"} onTurn={(page) => onTurn({ page })} />
        <Games view={view} corrects={can.includes("correct result")} onTurn={onTurn} />
      </div>
      <div class="stack">
        <Prizes view={view} />
        {facts && may("enter") && <Chat jid={facts.room} title={t("Tournament chat")} heard={talkOf(view.id)} />}
        <About view={view} />
      </div>
    </div>
  );
}

export function TournamentPage({ id }: { id: string }) {
  const [turned, setTurned] = useState<Turned>({ page: null, round: null, boards: null });
  const { data: view, fault } = useView(id, turned);
  useTitle(view ? calledOf(view) : t("Tournament"));
  if (!view) return <Placeholder fault={fault} />;
  return <Shown view={view} fault={fault} onTurn={(to) => setTurned({ ...turned, ...to })} />;
}
