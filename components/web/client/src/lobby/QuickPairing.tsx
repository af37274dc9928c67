/** One click to seek a usual game, and the way to any other. */

import { useState } from "preact/hooks";
import { command } from "../hall/commands";
import { refresh } from "../hall/listings";
import { isGuest } from "../hall/names";
import { installed } from "../site";
import { me } from "../xmpp/link";
import type { Wish } from "./GameDialog";

const POOLS = [
  ["chess", "1+0", "1+0", "Bullet"],
  ["chess", "3+2", "3+2", "Blitz"],
  ["chess", "5+3", "5+3", "Blitz"],
  ["chess", "10+5", "10+5", "Rapid"],
  ["chess", "30+0", "30+0", "Classical"],
  ["poker", "holdem", "Hold’em", "No-limit 1/2"],
  ["poker", "omaha", "Omaha", "Pot-limit 1/2"],
  ["poker", "sng", "Sit & go", "Six seats"],
] as const;

export function QuickPairing({ onWish }: { onWish(wish: Wish): void }) {
  const [rated, setRated] = useState(true);
  const member = Boolean(me.value) && !isGuest(me.value);
  const seek = (game: string, words: string) =>
    command(`seek ${game} ${words}${member && rated && game === "chess" ? " rated" : ""}`).then(refresh);
  return (
    <section class="card">
      <div class="row spread">
        <h2>Quick pairing</h2>
        {member && (
          <label class="check">
            <input type="checkbox" checked={rated} onChange={() => setRated(!rated)} /> Rated chess
          </label>
        )}
      </div>
      <div class="pools">
        {POOLS.filter(([game]) => installed(game)).map(([game, words, name, note]) => (
          <button key={words} type="button" onClick={() => seek(game, words)}>
            <strong>{name}</strong> <span>{note}</span>
          </button>
        ))}
      </div>
      <div class="row fill">
        <button type="button" onClick={() => onWish({ verb: "open" })}>
          Invite by link
        </button>
        <button type="button" onClick={() => onWish({ verb: "challenge" })}>
          Challenge someone
        </button>
        <button type="button" onClick={() => onWish({ verb: "play" })}>
          Custom game
        </button>
      </div>
    </section>
  );
}
