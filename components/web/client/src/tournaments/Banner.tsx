/** The head of a tournament's page: its name, its countdown, and the user's way in and out. */

import { EveningLink } from "../evening/lazily";
import { command } from "../hall/commands";
import { refresh } from "../hall/listings";
import { isGuest } from "../hall/names";
import { situation } from "../hall/situation";
import { capital } from "../language/formats";
import { t, tc, tn } from "../language/text";
import { local } from "../language/twins";
import { paths } from "../route";
import { countChips } from "../table/chips";
import { Confirm } from "../ui/Confirm";
import { Press } from "../ui/Press";
import { SignInButton } from "../ui/WayIn";
import { me } from "../xmpp/link";
import { waitIn } from "./Awaited";
import { noteJoined } from "./attending";
import type { Facts, View } from "./model";
import { Stage } from "./Stage";
import { calledOf, countPlayers, pointsOf } from "./words";

interface Props {
  view: View;
  facts?: Facts;
  can: string[];
}

const COSTS_OF_LEAVING = {
  swiss: t("You are not paired until you come back."),
  "round-robin": t("You forfeit your games until you come back."),
  knockout: t("You forfeit your next game, unless you come back first."),
  freezeout: t("You take the lowest place that is left, and cannot come back."),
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
        {facts?.me
          ? tc("a tournament", "Come back")
          : plan.fee
            ? tn("Join for {count} chip", "Join for {count} chips", plan.fee)
            : tc("a tournament", "Join")}
      </Press>
    );
  }
  if (!can.includes("withdraw")) return null;
  if (status === "waiting") return <Press onPress={withdraw}>{tc("from a tournament", "Withdraw")}</Press>;
  if (format === "arena") return <Press onPress={withdraw}>{tc("button", "Pause")}</Press>;
  return (
    <Confirm
      question={`${tc("from a tournament", "Withdraw?")} ${COSTS_OF_LEAVING[format]}`}
      yes={tc("from a tournament", "Yes, withdraw")}
      onConfirm={withdraw}
    >
      {tc("from a tournament", "Withdraw")}
    </Confirm>
  );
}

function tellResult({ own, entrants, status, format }: View): string {
  if (!own) return "";
  const [facts, isOver] = [{ place: own.rank, entrants }, status === "finished"];
  if (own.prize) {
    const won = { ...facts, chips: countChips(own.prize) };
    // Translators: {chips} is such as "300 chips".
    if (isOver) return t("You finished in place {place} of {entrants}, which wins {chips}.", won);
    return t("You are out, in place {place} of {entrants}, which wins {chips}.", won);
  }
  if (!isOver) return t("You are out, in place {place} of {entrants}.", facts);
  if (format === "freezeout" || format === "knockout") return t("You finished in place {place} of {entrants}.", facts);
  // Translators: {points} is such as "3½ points", and is not inflected.
  return t("You finished in place {place} of {entrants}, with {points}.", { ...facts, points: pointsOf(own.points) });
}

function tellPlace({ own, entrants, format }: View): string {
  // Translators: the user takes part in the tournament.
  if (!own || format === "knockout") return t("You are in.");
  const facts = { place: own.rank, entrants };
  if (format === "freezeout") return t("You are in place {place} of {entrants}.", facts);
  // Translators: {points} is such as "3½ points", and is not inflected.
  return t("You are in place {place} of {entrants}, with {points}.", { ...facts, points: pointsOf(own.points) });
}

/** The user's own part, in a sentence. */
function ownPart({ view, facts, can }: Props, isSeated: boolean): string {
  const { status, format } = view;
  if (!facts || view.cancelled) return "";
  if (!facts.me) return can.includes("join") || status === "finished" ? "" : (local(facts, "barred") ?? "");
  if (facts.me.status === "removed") return t("The organiser has removed you.");
  if (status === "waiting") return t("You are in. Your game opens by itself.");
  if (status === "finished" || facts.me.status === "out") return tellResult(view);
  if (facts.me.status === "withdrawn") return format === "arena" ? t("You are pausing.") : t("You have withdrawn.");
  return `${tellPlace(view)} ${isSeated ? "" : waitIn(facts)}`;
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
          {view.name && `${capital(local(view, "title"))} · `}
          <span>{countPlayers(view.entrants)}</span>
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
            {t("Go to your game")}
          </a>
        )}
        {view.status !== "finished" && view.rated && isGuest(me.value) && (
          <SignInButton>{t("Sign in to play")}</SignInButton>
        )}
        {view.format === "freezeout" && view.status !== "waiting" && view.own && !table && <EveningLink id={view.id} />}
        <Entry {...props} />
      </div>
    </section>
  );
}
