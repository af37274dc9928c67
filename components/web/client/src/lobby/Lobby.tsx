/** The front page: a game in one click, and every other way to find one. */

import { useState } from "preact/hooks";
import { OwnClubs } from "../clubs/OwnClubs";
import { LOBBY } from "../hall/protocol";
import { isBanned, may } from "../hall/rights";
import { situation } from "../hall/situation";
import { t } from "../language/text";
import { LobbyTournaments } from "../tournaments/TournamentList";
import { Chat } from "../ui/Chat";
import { useTitle } from "../ui/title";
import { Friends } from "./Friends";
import { GameDialog, type Wish } from "./GameDialog";
import { QuickPairing } from "./QuickPairing";
import { Seeks } from "./Seeks";
import { LiveTables, OwnTables } from "./Tables";
import { Welcome } from "./Welcome";

export function Lobby() {
  const [wish, setWish] = useState<Wish | null>(null);
  const isSeated = Boolean(situation.value?.seated);
  useTitle(t("Lobby"));
  return (
    <div class="lobby">
      <Welcome />
      {(isSeated || may("play")) && (
        <div class="stack">
          {isSeated && <OwnTables />}
          {may("play") && <QuickPairing onWish={setWish} />}
        </div>
      )}
      {may("enter") && (
        <>
          <div class="pair">
            <LobbyTournaments />
            <Seeks />
            <LiveTables />
            <OwnClubs inLobby />
          </div>
          {!isBanned() && <Chat jid={LOBBY} title={t("Lobby chat")} />}
        </>
      )}
      {may("play") && <Friends onWish={setWish} />}
      {wish && may("play") && <GameDialog wish={wish} onClose={() => setWish(null)} />}
    </div>
  );
}
