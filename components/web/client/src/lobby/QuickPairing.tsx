/** One click to seek a usual game, and the way to any other. */

import { useState } from "preact/hooks";
import { isGuest } from "../hall/names";
import { prefersRated, startGame } from "../hall/newGames";
import { situation } from "../hall/situation";
import { installed } from "../site";
import { Press } from "../ui/Press";
import { me } from "../xmpp/link";
import type { Wish } from "./GameDialog";

const POOLS = [
  ["chess", "1+0", "1+0", "Bullet"],
  ["chess", "3+2", "3+2", "Blitz"],
  ["chess", "5+3", "5+3", "Blitz"],
  ["chess", "10+5", "10+5", "Rapid"],
  ["chess", "30+0", "30+0", "Classical"],
  ["poker", "holdem", "Hold’em", "No-limit"],
  ["poker", "omaha", "Omaha", "Pot-limit"],
  ["poker", "sng 100", "Sit & go", "Fee 100"],
] as const;

export function QuickPairing({ onWish }: { onWish(wish: Wish): void }) {
  const [rated, setRated] = useState(prefersRated.get() ?? false);
  const member = Boolean(me.value) && !isGuest(me.value);
  const seek = (game: string, words: string) =>
    startGame(`seek ${game} ${words}${member && rated && game === "chess" ? " rated" : ""}`);
  function toggle() {
    prefersRated.set(!rated);
    setRated(!rated);
  }
  return (
    <section class="card">
      <div class="row spread">
        <h2>Quick pairing</h2>
        {member && (
          <label class="check">
            <input type="checkbox" checked={rated} onChange={toggle} /> Rated chess, no guests
          </label>
        )}
      </div>
      <div class="pools">
        {POOLS.filter(([game]) => installed(game)).map(([game, words, name, note]) => (
          <Press key={words} onPress={() => seek(game, words)}>
            <strong>{name}</strong> <span>{note}</span>
          </Press>
        ))}
      </div>
      <div class="row fill">
        <button type="button" onClick={() => onWish({ verb: "open" })}>
          Invite by link
        </button>
        <button type="button" onClick={() => onWish({ verb: "challenge" })}>
          Challenge someone
        </button>
        <button type="button" onClick={() => onWish({ verb: situation.value?.house === false ? "seek" : "play" })}>
          Custom game
        </button>
        {installed("poker") && (
          <button type="button" onClick={() => onWish({ verb: "open", game: "poker" })}>
            Host a poker night
          </button>
        )}
      </div>
    </section>
  );
}
