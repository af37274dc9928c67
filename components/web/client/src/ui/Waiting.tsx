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
import { isAtATable, isLiveGame, isPlayingLive, tablesElsewhere, turnsElsewhere } from "../hall/whereabouts";
import { type EndedNight, endedNight, noteEndedNight } from "../home/night";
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

function Received({ id, from, title, side, buy_in, table }: Challenge) {
  const name = nameOf(from);
  const asks = table ? `${name} invites you to their table of ${title}` : `${name} challenges you to ${title}`;
  const text = side ? `${asks}, and takes ${side}.` : `${asks}.`;
  return (
    <Row text={buy_in ? `${text} ${tellBuyIn(buy_in)}.` : text}>
      <Press class="primary" onPress={() => startGame(`accept ${id}`)}>
        Accept
      </Press>
      <Press onPress={() => send(`decline ${id}`)}>Decline</Press>
    </Row>
  );
}

function Sent({ id, to, title }: Challenge) {
  return (
    <Row text={to ? `Waiting for ${nameOf(to)} to accept ${title}…` : `Waiting for an opponent at ${title}…`}>
      <Press onPress={() => send(`cancel ${id}`)}>Cancel</Press>
    </Row>
  );
}

function OpenTable({ table, title, seq }: OwnTable) {
  // With its `seq`, this cannot forfeit a game that has just begun.
  const leave = () =>
    askAround(table, (to) => actIq(to, "stand", seq))
      .catch(complain)
      .then(refresh);
  return (
    <Row text={`Waiting for players at ${title}…`}>
      <a class="button" href={paths.table(table)}>
        Show
      </a>
      <Press onPress={leave}>Cancel</Press>
    </Row>
  );
}

function LiveGame({ table, title, opponent }: OwnTable) {
  return (
    <Row text={opponent ? `You are playing ${title} against ${nameOf(opponent)}.` : `You are playing ${title}.`}>
      <a class="button primary" href={paths.table(table)}>
        Go to the game
      </a>
    </Row>
  );
}

/** One row for all who are invited, since a host may have asked many. */
function Invited({ all }: { all: Challenge[] }) {
  return (
    <Row text={`Waiting for ${namesOf(all.map(({ to }) => to))} to take a seat…`}>
      <Press onPress={() => Promise.all(all.map(({ id }) => send(`cancel ${id}`)))}>Withdraw</Press>
    </Row>
  );
}

function Ended({ table, title }: EndedNight) {
  return (
    <Row text={`The night of ${title} is over.`}>
      <a class="button primary" href={paths.table(table)}>
        See the summary
      </a>
      <Press onPress={() => noteEndedNight(null)}>Dismiss</Press>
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
    label: received.length ? "Challenge" : games.length ? "Other game" : "Waiting",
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
    <section class="waiting" aria-label="Waiting" aria-live="polite">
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
        <Dialog title="Meanwhile" onClose={() => setOpen(false)}>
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
          {isAtATable.value ? "Your turn elsewhere" : "Your turn"}
          {turns > 1 && ` (${turns})`}
        </a>
      )}
      <UnreadButton />
    </div>
  );
}
