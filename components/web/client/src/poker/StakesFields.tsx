/** The fields for a poker table's stakes: those of a new table, and those that a host can change. */

import { useState } from "preact/hooks";
import { Amount, Choice, type Option } from "../lobby/Choice";

const STAKES: Option[] = [
  ["1/2", "Cash 1/2"],
  ["5/10", "Cash 5/10"],
  ["25/50", "Cash 25/50"],
  ["", "Cash, other blinds"],
  ["sng", "Sit-and-go"],
];
const SPEEDS: Option[] = [
  ["slow", "Slow: 20 hands"],
  ["regular", "Regular: 10 hands"],
  ["turbo", "Turbo: 5 hands"],
  ["hyper", "Hyper: 3 hands"],
];
const CHIPS: Option[] = [
  ["", "From each player’s wallet"],
  ["own chips", "The table’s own, which are free"],
];
const NO_ANTES: Option = ["no antes", "None"];
export const ANTES: Option[] = [["", "Rising"], NO_ANTES];
const UNCHANGED = "Unchanged";

/** With nothing `usual`, they must be filled in. */
function Blinds({ usual }: { usual?: string }) {
  return (
    <label class="wide">
      Blinds, small/big
      <input
        name="word"
        required={!usual}
        pattern="\s*\d+\s*/\s*\d+\s*"
        title="Two whole numbers, such as 10/20"
        placeholder={usual ?? "10/20"}
      />
    </label>
  );
}

/** A table that anyone may find by a seek cannot have chips of its own. */
export function StakesFields({ open, stud }: { open: boolean; stud: boolean }) {
  const [stakes, setStakes] = useState("1/2");
  return (
    <>
      <Choice label="Stakes" options={STAKES} onChoose={setStakes} />
      {stakes === "sng" ? (
        <>
          <Amount key="fee" label="Fee" word="buy-in" usual="100" />
          <Amount key="stack" label="Starting chips" word="stack" usual="1,500" />
          <Choice label="Blind speed" options={SPEEDS} usual="regular" />
          <Choice label="Antes" options={ANTES} />
        </>
      ) : (
        <>
          <Amount key="buy-in" label="Buy-in" word="buy-in" usual="100 big blinds" />
          {stakes === "" && <Blinds />}
          <Amount key="ante" label="Ante" word="ante" usual={stud ? "Stud’s usual" : "None"} />
        </>
      )}
      {!open && <Choice wide label="Chips" options={CHIPS} />}
    </>
  );
}

export function NewStakes({ sitAndGo }: { sitAndGo: boolean }) {
  return sitAndGo ? (
    <>
      <Choice label="Blind speed" options={[["", UNCHANGED], ...SPEEDS]} />
      <Choice label="Antes" options={[["", UNCHANGED], ["usual antes", "Rising"], NO_ANTES]} />
      <Amount label="Starting chips" word="stack" usual={UNCHANGED} />
    </>
  ) : (
    <>
      <Blinds usual={UNCHANGED} />
      <Amount label="Buy-in" word="buy-in" usual={UNCHANGED} />
      <Amount label="Ante" word="ante" usual={UNCHANGED} />
    </>
  );
}
