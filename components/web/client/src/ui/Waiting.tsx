/**
 * What waits for the user, and what they wait for. It is a bar under the header, except during a live game: nothing
 * may then cover a clock or move the board, so it is behind a button in the header.
 */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { actIq, command } from "../hall/commands";
import { refresh } from "../hall/listings";
import { nameOf, namesOf } from "../hall/names";
import { startGame } from "../hall/newGames";
import { complain } from "../hall/news";
import { type Challenge, type OwnTable, situation } from "../hall/situation";
import { askAround } from "../hall/tables";
import { sideName } from "../hall/terms";
import { isAtATable, isLiveGame, isPlayingLive, tablesElsewhere, turnsElsewhere } from "../hall/whereabouts";
import { type EndedNight, endedNight, noteEndedNight } from "../home/night";
import { t, tc, tn } from "../language/text";
import { local } from "../language/twins";
import { here, paths } from "../route";
import { tellBuyIn } from "../table/chips";
import { Awaited, awaitedTournaments } from "../tournaments/Awaited";
import { me } from "../xmpp/link";
import { Dialog } from "./Dialog";
import { Press } from "./Press";
import { UnreadButton } from "./Unread";

const send = (words: string) => command(words).then(refresh);

function Row({ text, children }: { text: string; children: ComponentChildren }) {
  return (
    <li>
      <p>{text}</p>
      {children}
    </li>
  );
}

function tellChallenge(challenge: Challenge): string {
  const [name, title, side] = [
    nameOf(challenge.from),
    local(challenge, "title"),
    challenge.side && sideName(challenge.side),
  ];
  if (challenge.table) {
    return side
      ? t("{name} invites you to their table of {title}, and takes {side}.", { name, title, side })
      : t("{name} invites you to their table of {title}.", { name, title });
  }
  return side
    ? t("{name} challenges you to {title}, and takes {side}.", { name, title, side })
    : t("{name} challenges you to {title}.", { name, title });
}

function Received(challenge: Challenge) {
  const { id, buy_in } = challenge;
  const text = tellChallenge(challenge);
  return (
    <Row text={buy_in ? `${text} ${tellBuyIn(buy_in)}.` : text}>
      <Press class="primary" onPress={() => startGame(`accept ${id}`)}>
        {t("Accept")}
      </Press>
      <Press onPress={() => send(`decline ${id}`)}>{t("Decline")}</Press>
    </Row>
  );
}

function Sent(challenge: Challenge) {
  const [{ id, to }, title] = [challenge, local(challenge, "title")];
  return (
    <Row
      text={
        to
          ? t("Waiting for {name} to accept {title}…", { name: nameOf(to), title })
          : t("Waiting for an opponent at {title}…", { title })
      }
    >
      <Press onPress={() => send(`cancel ${id}`)}>{t("Cancel")}</Press>
    </Row>
  );
}

function OpenTable(own: OwnTable) {
  const [{ table, seq, broke, missing }, title] = [own, local(own, "title")];
  const waits = missing
    ? tn("Waiting for {count} more player at {title}…", "Waiting for {count} more players at {title}…", missing, {
        title,
      })
    : t("Waiting for players at {title}…", { title });
  // With its `seq`, this cannot forfeit a game that has just begun.
  const leave = () =>
    askAround(table, (to) => actIq(to, "stand", seq))
      .catch(complain)
      .then(refresh);
  return (
    <Row text={broke ? t("You have no chips left at {title}.", { title }) : waits}>
      <a class="button" href={paths.table(table)}>
        {t("Show")}
      </a>
      <Press onPress={leave}>{broke ? tc("a table", "Leave") : t("Cancel")}</Press>
    </Row>
  );
}

function LiveGame(own: OwnTable) {
  const [{ table, opponent }, title] = [own, local(own, "title")];
  return (
    <Row
      text={
        opponent
          ? t("You are playing {title} against {name}.", { title, name: nameOf(opponent) })
          : t("You are playing {title}.", { title })
      }
    >
      <a class="button primary" href={paths.table(table)}>
        {t("Go to the game")}
      </a>
    </Row>
  );
}

/** One row for all who are invited, since a host may have asked many. */
function Invited({ all }: { all: Challenge[] }) {
  return (
    <Row
      text={tn("Waiting for {names} to take a seat…", "Waiting for {names} to take a seat…", all.length, {
        names: namesOf(all.map(({ to }) => to)),
      })}
    >
      <Press onPress={() => Promise.all(all.map(({ id }) => send(`cancel ${id}`)))}>
        {tc("invitation", "Withdraw")}
      </Press>
    </Row>
  );
}

function Ended({ table, title }: EndedNight) {
  return (
    <Row text={t("The night of {title} is over.", { title })}>
      <a class="button primary" href={paths.table(table)}>
        {t("See the summary")}
      </a>
      <Press onPress={() => noteEndedNight(null)}>{t("Dismiss")}</Press>
    </Row>
  );
}

/** The rows, the most pressing first, and a word for the first. A game that has a link of its own can be left out. */
function waiting(except?: OwnTable) {
  const { received = [], sent = [] } = situation.value ?? {};
  const games = tablesElsewhere.value.filter((one) => isLiveGame(one) && one !== except);
  const open = tablesElsewhere.value.filter((one) => one.status === "waiting");
  const [invited, night] = [sent.filter((one) => one.table), endedNight.value];
  return {
    label: received.length ? tc("noun", "Challenge") : games.length ? t("Other game") : t("Waiting"),
    rows: [
      ...received.map((one) => <Received key={one.id} {...one} />),
      ...games.map((one) => <LiveGame key={one.table} {...one} />),
      ...sent.filter((one) => !one.table).map((one) => <Sent key={one.id} {...one} />),
      ...(invited.length ? [<Invited key="invited" all={invited} />] : []),
      ...(night?.to === me.value ? [<Ended key="night" {...night} />] : []),
      ...awaitedTournaments().map((one) => <Awaited key={one.id} tournament={one} />),
      ...open.map((one) => <OpenTable key={one.table} {...one} />),
    ],
  };
}

export function WaitingBar() {
  const { rows } = waiting();
  return (
    <section class="waiting" aria-label={t("Waiting")} aria-live="polite">
      {rows.length > 0 && !isPlayingLive.value && <ul>{rows}</ul>}
    </section>
  );
}

function WaitingButton({ label, rows }: ReturnType<typeof waiting>) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="alert" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <Dialog title={t("Meanwhile")} onClose={() => setOpen(false)}>
          <ul class="waiting">{rows}</ul>
        </Dialog>
      )}
    </>
  );
}

/** The header's link to a table where it is the user's turn, and its buttons for unread talk and for the rows. */
export function Alerts() {
  const next = tablesElsewhere.value.find((one) => one.turn);
  const [all, turns] = [waiting(next), turnsElsewhere.value];
  return (
    <div class="alerts" aria-live="polite">
      {isPlayingLive.value && all.rows.length > 0 && <WaitingButton key={here.value.pathname} {...all} />}
      {turns > 0 && (
        <a class="button alert" href={next ? paths.table(next.table) : "/"}>
          {/* Translators: this and "Your turn" are buttons in a phone's header, so keep them short. */}
          {isAtATable.value ? t("Your turn elsewhere") : t("Your turn")}
          {turns > 1 && ` (${turns})`}
        </a>
      )}
      <UnreadButton />
    </div>
  );
}
