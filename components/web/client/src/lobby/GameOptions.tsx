/** Each game's options in the new-game form. Every field is named `word`, and its value is appended to the command. */

import { useState } from "preact/hooks";
import { CHESS_VARIANTS } from "../chess/variants/names";
import { isGuest } from "../hall/names";
import { formatDuration, formatNumber } from "../language/formats";
import { t, tc } from "../language/text";
import { HouseFields } from "../poker/HouseFields";
import { ANTES, StakesFields } from "../poker/StakesFields";
import { VARIANTS } from "../poker/variants";
import { installed } from "../site";
import { Choice, type Option } from "../ui/Choice";
import { me } from "../xmpp/link";

const CLOCKS: Option[] = [
  "1+0",
  "2+1",
  "3+2",
  "5+3",
  "10+5",
  "15+10",
  "30+0",
  ["40/90+30 then 30", t("90+30, and 30 min at move 40")],
  ["3 days", t("3 days a move")],
  ["", tc("clock", "Another…")],
];
const LEVELS: Option[] = [
  ["", t("Beginner")],
  ...[..."12345678"].map((level): Option => [`level ${level}`, tc("strength", "Level {level}", { level })]),
];
const SEATS = ["2", "3", "4", "5", "6", "7", "8", "9", "10"].map((count): Option => [`${count} seats`, count]);
const POKER_VARIANTS = Object.entries(VARIANTS).map(([word, { title }]): Option => [word, title]);
const COLOURS: Option[] = [
  ["", tc("colour", "Either")],
  ["white", t("White")],
  ["black", t("Black")],
];
const STARTS: Option[] = [
  ["", t("Standard")],
  ["960", t("Chess960")],
  ["from", tc("a position that is set up", "Set position")],
  ["960 from", tc("a position that is set up", "Set position, Chess960")],
];
const VARIANT_STARTS = STARTS.filter(([words]) => !words?.includes("960"));
const CHESS_RULES: Option[] = [
  ["", t("Standard")],
  ...[...CHESS_VARIANTS].map(([word, { name }]): Option => [word, name]),
];
const RATINGS: Option[] = [
  ["casual", t("Casual")],
  ["rated", t("Rated")],
];

function ChessOptions({ verb }: { verb: string }) {
  const [variant, setVariant] = useState("");
  const [start, setStart] = useState("");
  const [clock, setClock] = useState("10+5");
  const [set, isPaired] = [start.endsWith("from"), verb === "tournament"];
  function chooseVariant(word: string) {
    setVariant(word);
    setStart("");
  }
  return (
    <>
      <Choice wide label={t("Variant")} options={CHESS_RULES} onChoose={chooseVariant} />
      {variant && (
        <p role="status" class="wide variant-rules">
          {CHESS_VARIANTS.get(variant)?.rules}
        </p>
      )}
      <Choice
        label={tc("time control", "Clock")}
        options={isPaired ? CLOCKS : [...CLOCKS, ["untimed", tc("clock", "None")]]}
        usual="10+5"
        onChoose={setClock}
      />
      {!clock && (
        <label>
          {t("Minutes + seconds")}
          <input name="word" required autocomplete="off" autocapitalize="none" placeholder="25+10" />
        </label>
      )}
      {!isPaired && <Choice label={t("Your colour")} options={COLOURS} />}
      {verb === "play" && <Choice label={t("Strength")} options={LEVELS} />}
      {verb !== "play" && !isPaired && !set && !isGuest(me.value) && (
        <Choice label={tc("rated or casual", "Rating")} options={RATINGS} />
      )}
      <Choice
        key={variant}
        label={tc("position", "Start")}
        options={variant ? VARIANT_STARTS : STARTS}
        onChoose={setStart}
      />
      {set && (
        <label class="wide">
          {t("Position, in FEN")}
          <input
            name="word"
            required
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
            placeholder="4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
          />
        </label>
      )}
    </>
  );
}

function FreezeoutOptions() {
  const stacks = [1500, 3000, 5000, 10_000].map((chips): Option => [`stack ${chips}`, formatNumber(chips)]);
  return (
    <>
      <Choice label={t("Seats")} options={SEATS} usual="6 seats" />
      <Choice wide label={t("Variant")} options={POKER_VARIANTS} />
      <Choice label={t("Stack")} options={stacks} />
      <Choice
        label={t("Time to act")}
        options={[
          ["", formatDuration(30, "second")],
          ["fast", t("Fast: 10 seconds")],
        ]}
      />
      <Choice label={t("Antes")} options={ANTES} />
      <HouseFields />
    </>
  );
}

function PokerOptions({ verb }: { verb: string }) {
  const [variant, setVariant] = useState("holdem");
  return (
    <>
      <Choice wide label={t("Variant")} options={POKER_VARIANTS} onChoose={setVariant} />
      {verb !== "challenge" && <Choice label={t("Seats")} options={SEATS} usual="6 seats" />}
      <StakesFields open={verb === "seek"} stud={Boolean(VARIANTS[variant]?.streets[0].up)} />
      {(verb === "play" || verb === "open") && <HouseFields />}
    </>
  );
}

export function GameOptions({ game, verb }: { game: string; verb: string }) {
  if (game === "chess") return <ChessOptions verb={verb} />;
  if (game === "poker" && verb === "tournament") return <FreezeoutOptions />;
  if (game === "poker") return <PokerOptions verb={verb} />;
  const { example = "", players, usualPlayers } = installed(game) ?? {};
  const sizes = verb === "tournament" ? undefined : players?.map((count): Option => [`${count} players`, `${count}`]);
  const options = example.split(" ").filter((word, at) => at > 0 && !players?.includes(Number(word)));
  return (
    <>
      {sizes && <Choice label={t("Seats")} options={sizes} usual={`${usualPlayers} players`} />}
      <label>
        {t("Options")}
        <input name="word" autocapitalize="none" placeholder={options.join(" ")} />
      </label>
    </>
  );
}
