/** The bar at the top of every page: where to go, what waits for you, who you are, and whether the hall is there. */

import { useEffect, useState } from "preact/hooks";
import { AdminLink } from "../admin/AdminLink";
import { isGuest, nameOf } from "../hall/names";
import { may } from "../hall/rights";
import { silent, situation } from "../hall/situation";
import { formatNumber } from "../language/formats";
import { LanguageSwitch } from "../language/LanguageSwitch";
import { t, tc } from "../language/text";
import { here, isOnALink, paths } from "../route";
import { hallName, installed, site } from "../site";
import { SoundSwitch } from "../sounds/SoundSwitch";
import { lockedOut } from "../xmpp/identity";
import { me, stream, trouble } from "../xmpp/link";
import { AccountDialog } from "./AccountDialog";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { Alerts, WaitingBar } from "./Waiting";
import { isAccountOpen } from "./WayIn";

function Tab({ href, children }: { href: string; children: string }) {
  return (
    <a href={href} aria-current={here.value.pathname === href ? "page" : undefined}>
      {children}
    </a>
  );
}

/** The pages besides the lobby. Where the bar is too narrow for their tabs, the menu has them. */
const PAGES: [href: string, name: string][] = [
  [paths.tournaments, t("Tournaments")],
  [paths.clubs, t("Clubs")],
  [paths.leaderboards, tc("short, for a phone's header", "Leaders")],
];

function Menu({ onClose }: { onClose(): void }) {
  return (
    <Dialog title={t("Menu")} onClose={onClose}>
      <div class="stack">
        {PAGES.map(([href, name]) => (
          <a key={href} class="button" href={href} onClick={onClose}>
            {name}
          </a>
        ))}
      </div>
    </Dialog>
  );
}

function Wallet() {
  const chips = situation.value?.wallet;
  if (chips === undefined || !installed("poker") || !may("play")) return null;
  return (
    <p class="wallet" title={t("Play chips, not counting those on tables")}>
      <span class="unseen">{t("Your chips:")} </span>
      {formatNumber(chips)}
    </p>
  );
}

function setOpen(open: boolean): void {
  isAccountOpen.value = open;
}

export function Header() {
  const [isMenuOpen, setMenuOpen] = useState(false);
  const locked = lockedOut.value;
  useEffect(() => {
    if (locked && !isOnALink.peek()) setOpen(true);
  }, [locked]);
  const fault = trouble.value || (silent.value && t("The hall does not answer. Trying again…"));
  return (
    <header>
      <div class="bar">
        <a class="brand" href="/" aria-label={hallName}>
          <img src={site.hall.logo ?? "/static/icon.svg"} alt="" width="28" height="28" />
          <span>{hallName}</span>
        </a>
        <nav aria-label={tc("the website's menu", "Site")}>
          <Tab href="/">{tc("short, for a phone's header", "Lobby")}</Tab>
          {PAGES.map(([href, name]) => (
            <Tab key={href} href={href}>
              {name}
            </Tab>
          ))}
          <button type="button" class="quiet menu" title={t("Menu")} onClick={() => setMenuOpen(true)}>
            <Icon path="M4 6h16M4 12h16M4 18h16" />
          </button>
        </nav>
        <AdminLink />
        <Alerts />
        <Wallet />
        <LanguageSwitch />
        <SoundSwitch />
        <button type="button" class="account" onClick={() => setOpen(true)}>
          <span class={stream.value ? "dot on" : "dot"} />
          <Icon path="M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M4.5 20.5a7.5 6 0 0 1 15 0" />
          <span class="unseen">{t("Account:")} </span>
          <span class="clip">{me.value ? nameOf(me.value) : trouble.value ? t("Sign in") : t("Connecting")}</span>
          {isGuest(me.value) && isSecureContext && <span class="hint">{t("Sign in")}</span>}
        </button>
      </div>
      <div role="status">{fault && <p class="trouble">{fault}</p>}</div>
      <WaitingBar />
      {isMenuOpen && <Menu onClose={() => setMenuOpen(false)} />}
      {isAccountOpen.value && <AccountDialog onClose={() => setOpen(false)} />}
    </header>
  );
}
