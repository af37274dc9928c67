/** The club's welcome, and the two buttons that start a game against the house, or seek one if it is away. */

import type { ComponentChildren } from "preact";
import { useListing } from "../hall/listings";
import { startGame } from "../hall/newGames";
import { isBanned, may } from "../hall/rights";
import { reachable, situation } from "../hall/situation";
import { t, tn } from "../language/text";
import { Card } from "../poker/Card";
import { installed, onLocalNetwork, site } from "../site";
import { Press } from "../ui/Press";
import { RulesLink } from "../ui/RulesLink";
import { WayIn } from "../ui/WayIn";
import { member } from "../xmpp/identity";

const WAYS = {
  chess: {
    label: t("Play chess"),
    house: { words: "play chess white", note: t("White against the house") },
    people: { words: "seek chess 10+5", note: t("10+5, against whoever comes") },
  },
  poker: {
    label: t("Play poker"),
    house: { words: "play poker", note: t("No-limit hold’em, play chips") },
    people: { words: "seek poker", note: t("Hold’em, with whoever comes") },
  },
};

const GREETINGS = {
  guest: { house: t("No sign-up: the house is ready when you are."), people: t("No sign-up is needed.") },
  member: { house: t("The house is ready when you are."), people: "" },
};

/** Whether the house is there. Undefined while the hall has not said. */
const hasHouse = () => (reachable.value ? situation.value?.house : undefined);

function Start({ game, children }: { game: keyof typeof WAYS; children: ComponentChildren }) {
  const house = hasHouse();
  const { words, note } = WAYS[game][house === false ? "people" : "house"];
  if (!installed(game)) return null;
  return (
    <div class={`start ${game}`}>
      <span class="art" aria-hidden="true">
        {children}
      </span>
      <Press aria-describedby={`${game}-note`} onPress={() => startGame(words)}>
        {WAYS[game].label}
      </Press>
      <span id={`${game}-note`}>{house === undefined ? "\u00a0" : note}</span>
    </div>
  );
}

function Heading() {
  const { name, logo } = site.hall;
  if (!name && !logo) return <h1>{t("Pull up a chair.")}</h1>;
  return (
    <div class="crest">
      {logo && <img src={logo} alt="" />}
      <h1 dir="auto">{name || t("Pull up a chair.")}</h1>
    </div>
  );
}

function Words() {
  const greeting = member ? GREETINGS.member : GREETINGS.guest;
  const invitation = hasHouse() ? greeting.house : greeting.people;
  if (!site.hall.welcome) {
    return (
      <p>
        {onLocalNetwork
          ? t("Chess and poker with anyone on this network.")
          : t("Chess and poker with anyone on the XMPP network.")}{" "}
        {may("play") && invitation}
      </p>
    );
  }
  return (
    <p class="written" dir="auto">
      {site.hall.welcome}
    </p>
  );
}

function Online() {
  const online = useListing<{ total: number }>("who")?.total;
  if (online === undefined) return null;
  return (
    <span>
      <span class="dot on" />{" "}
      {hasHouse()
        ? tn("{count} online, with the house’s bots", "{count} online, with the house’s bots", online)
        : tn("{count} online", "{count} online", online)}
    </span>
  );
}

export function Welcome() {
  return (
    <section class="welcome">
      <div>
        <Heading />
        <Words />
        <p class="online">
          {may("enter") && <Online />}
          <RulesLink />
        </p>
      </div>
      {may("play") ? (
        <>
          <Start game="chess">
            <span class="cg-wrap">
              <piece class="knight black" />
              <piece class="king white" />
            </span>
          </Start>
          <Start game="poker">
            <Card card="As" />
            <Card card="Kh" />
          </Start>
        </>
      ) : (
        !isBanned() && (
          <div class="card">
            <WayIn
              reason={may("enter") ? t("Guests can watch, and members play") : t("This hall is not open to guests")}
            />
          </div>
        )
      )}
    </section>
  );
}
