/** The head of a tournament's page: its name, its countdown, and the user's way in and out. */

import { command } from "../hall/commands";
import { refresh } from "../hall/listings";
import { capital, isGuest } from "../hall/names";
import { situation } from "../hall/situation";
import { paths } from "../route";
import { chips } from "../table/chips";
import { Confirm } from "../ui/Confirm";
import { Press } from "../ui/Press";
import { SignInButton } from "../ui/WayIn";
import { me } from "../xmpp/link";
import { waitIn } from "./Awaited";
import { noteJoined } from "./attending";
import type { Facts, View } from "./model";
import { Stage } from "./Stage";
import { calledOf, counted, pointsOf } from "./words";

interface Props {
  view: View;
  facts?: Facts;
  can: string[];
}

const COSTS_OF_LEAVING = {
  swiss: "You are not paired until you come back.",
  "round-robin": "You forfeit your games until you come back.",
  knockout: "You forfeit your next game, unless you come back first.",
  freezeout: "You take the lowest place that is left, and cannot come back.",
};

function Entry({ view: { id, format, status, plan }, facts, can }: Props) {
  const withdraw = () => command(`withdraw ${id}`).then(refresh);
  async function join() {
    noteJoined(id); // First, since a game may begin before the answer comes.
    await command(`join ${id}`);
    await refresh();
  }
  if (can.includes("join")) {
    return (
      <Press class="brass" onPress={join}>
        {facts?.me ? "Come back" : plan.fee ? `Join for ${chips(plan.fee)} chips` : "Join"}
      </Press>
    );
  }
  if (!can.includes("withdraw")) return null;
  if (status === "waiting") return <Press onPress={withdraw}>Withdraw</Press>;
  if (format === "arena") return <Press onPress={withdraw}>Pause</Press>;
  return (
    <Confirm question={`Withdraw? ${COSTS_OF_LEAVING[format]}`} yes="Yes, withdraw" onConfirm={withdraw}>
      Withdraw
    </Confirm>
  );
}

/** The user's own part, in a sentence. */
function ownPart({ view, facts, can }: Props, isSeated: boolean): string {
  const { own, status, format } = view;
  if (!facts || view.cancelled) return "";
  if (!facts.me) return can.includes("join") || status === "finished" ? "" : (facts.barred ?? "");
  if (facts.me.status === "removed") return "The organiser has removed you.";
  if (status === "waiting") return "You are in. Your game opens by itself.";
  const won = own?.prize ? `, which wins ${chips(own.prize)} chips` : "";
  const score = format === "freezeout" || format === "knockout" ? won : `, with ${pointsOf(own?.points ?? 0)}`;
  const place = own ? `place ${own.rank} of ${view.entrants}${score}` : "";
  if (status === "finished") return place && `You finished in ${place}.`;
  if (facts.me.status === "out") return place && `You are out, in ${place}.`;
  if (facts.me.status === "withdrawn") return format === "arena" ? "You are pausing." : "You have withdrawn.";
  return `${place && format !== "knockout" ? `You are in ${place}.` : "You are in."} ${isSeated ? "" : waitIn(facts)}`;
}

export function Banner(props: Props) {
  const { view } = props;
  const table = situation.value?.tables.find((one) => one.tournament === view.id);
  return (
    <section class="banner">
      <div>
        <h1>
          <bdi>{calledOf(view)}</bdi>
        </h1>
        <p>
          {view.name && `${capital(view.title)} · `}
          <span>{counted(view.entrants, "player")}</span>
        </p>
      </div>
      <p class="progress">
        <Stage of={view} />
      </p>
      <p role="status" class="own-part">
        {ownPart(props, table !== undefined)}
      </p>
      <div class="row">
        {table && (
          <a class="button brass" href={paths.table(table.table)}>
            Go to your game
          </a>
        )}
        {view.status !== "finished" && view.rated && isGuest(me.value) && <SignInButton>Sign in to play</SignInButton>}
        <Entry {...props} />
      </div>
    </section>
  );
}
