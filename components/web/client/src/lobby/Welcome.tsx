/** The two buttons that start a game against the house. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { command } from "../hall/commands";
import { useListing } from "../hall/listings";
import { Card } from "../poker/Card";
import { installed } from "../site";

interface Props {
  game: string;
  words: string;
  note: string;
  children: ComponentChildren;
}

function Start({ game, words, note, children }: Props) {
  const [busy, setBusy] = useState(false);
  async function start() {
    setBusy(true);
    await command(words);
    setBusy(false);
  }
  if (!installed(game)) return null;
  return (
    <div class={`start ${game}`}>
      <span class="art" aria-hidden="true">
        {children}
      </span>
      <button type="button" aria-describedby={`${game}-note`} disabled={busy} onClick={start}>
        Play {game}
      </button>
      <span id={`${game}-note`}>{note}</span>
    </div>
  );
}

export function Welcome() {
  const online = useListing<{ total: number }>("who")?.total;
  return (
    <section class="welcome">
      <div>
        <h1>Pull up a chair.</h1>
        <p>Chess and poker with anyone on the XMPP network. No sign-up: the house is ready when you are.</p>
        <p class="online">
          {online !== undefined && (
            <>
              <span class="dot on" /> {online} online
            </>
          )}
        </p>
      </div>
      <Start game="chess" words="play chess white" note="White against the house">
        <span class="cg-wrap">
          <piece class="knight black" />
          <piece class="king white" />
        </span>
      </Start>
      <Start game="poker" words="play poker" note="No-limit hold’em, play chips">
        <Card card="As" />
        <Card card="Kh" />
      </Start>
    </section>
  );
}
