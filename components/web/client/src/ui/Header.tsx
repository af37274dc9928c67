/** The bar at the top of every page: where to go, who you are, and whether you are connected. */

import { useState } from "preact/hooks";
import { isGuest, nameOf } from "../hall/names";
import { here, paths } from "../route";
import { SoundSwitch } from "../sounds/SoundSwitch";
import { me, stream, trouble } from "../xmpp/link";
import { AccountDialog } from "./AccountDialog";

function Tab({ href, children }: { href: string; children: string }) {
  return (
    <a href={href} aria-current={here.value.pathname === href ? "page" : undefined}>
      {children}
    </a>
  );
}

export function Header() {
  const [open, setOpen] = useState(false);
  return (
    <header>
      <div class="bar">
        <a class="brand" href="/" aria-label="Tablehall">
          <img src="/static/icon.svg" alt="" width="28" height="28" />
          <span>Tablehall</span>
        </a>
        <nav aria-label="Site">
          <Tab href="/">Lobby</Tab>
          <Tab href={paths.leaderboards}>Leaders</Tab>
        </nav>
        <SoundSwitch />
        <button type="button" class="account" onClick={() => setOpen(true)}>
          <span class={stream.value ? "dot on" : "dot"} />
          <span class="unseen">Account: </span>
          <span class="clip">{me.value ? nameOf(me.value) : trouble.value ? "Sign in" : "Connecting"}</span>
          {isGuest(me.value) && <span class="hint">Sign in</span>}
        </button>
      </div>
      <div role="status">{trouble.value && <p class="trouble">{trouble.value}</p>}</div>
      {open && <AccountDialog onClose={() => setOpen(false)} />}
    </header>
  );
}
