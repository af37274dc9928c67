/** The front page: a game in one click, and every other way to find one. */

import { useState } from "preact/hooks";
import { LOBBY } from "../hall/protocol";
import { situation } from "../hall/situation";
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
  useTitle("Lobby");
  return (
    <div class="lobby">
      <Welcome />
      <div class="stack">
        {Boolean(situation.value?.seated) && <OwnTables />}
        <QuickPairing onWish={setWish} />
      </div>
      <div class="pair">
        <Seeks />
        <LiveTables />
      </div>
      <Chat jid={LOBBY} title="Lobby chat" />
      <Friends onWish={setWish} />
      {wish && <GameDialog wish={wish} onClose={() => setWish(null)} />}
    </div>
  );
}
