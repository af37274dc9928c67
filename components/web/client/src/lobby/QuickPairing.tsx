/** One click to seek a usual game, and the way to any other. */

import { useState } from "preact/hooks";
import { isGuest } from "../hall/names";
import { prefersRated, startGame } from "../hall/newGames";
import { situation } from "../hall/situation";
import { t } from "../language/text";
import { installed } from "../site";
import { Press } from "../ui/Press";
import { me } from "../xmpp/link";
import type { Wish } from "./GameDialog";

const POOLS = [
  ["chess", "1+0", "1+0", t("Bullet")],
  ["chess", "3+2", "3+2", t("Blitz")],
  ["chess", "5+3", "5+3", t("Blitz")],
  ["chess", "10+5", "10+5", t("Rapid")],
  ["chess", "30+0", "30+0", t("Classical")],
  ["poker", "holdem", t("Hold’em"), t("No-limit")],
  ["poker", "omaha", t("Omaha"), t("Pot-limit")],
  ["poker", "sng 100", t("Sit & go"), t("Fee {fee}", { fee: 100 })],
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
        <h2>{t("Quick pairing")}</h2>
        {member && (
          <label class="check">
            <input type="checkbox" checked={rated} onChange={toggle} /> {t("Rated chess, no guests")}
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
          {t("Invite by link")}
        </button>
        <button type="button" onClick={() => onWish({ verb: "challenge" })}>
          {t("Challenge someone")}
        </button>
        <button type="button" onClick={() => onWish({ verb: situation.value?.house === false ? "seek" : "play" })}>
          {t("Custom game")}
        </button>
        {installed("poker") && (
          <button type="button" onClick={() => onWish({ verb: "open", game: "poker" })}>
            {t("Host a poker night")}
          </button>
        )}
      </div>
    </section>
  );
}
