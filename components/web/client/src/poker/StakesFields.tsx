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
const UNCHANGED: Option = ["", "Unchanged"];

function Blinds({ required }: { required?: boolean }) {
  return (
    <label class="wide">
      Blinds, small/big
      <input name="word" required={required} pattern="\s*\d+\s*/\s*\d+\s*" placeholder="10/20" />
    </label>
  );
}

/** A table that anyone may find by a seek cannot have chips of its own. */
export function StakesFields({ open }: { open: boolean }) {
  const [stakes, setStakes] = useState("1/2");
  return (
    <>
      <Choice label="Stakes" options={STAKES} onChoose={setStakes} />
      {stakes === "sng" ? (
        <>
          <Amount key="fee" label="Fee" word="buy-in" usual="100" />
          <Amount key="stack" label="Starting chips" word="stack" usual="1,500" />
          <Choice label="Blind speed" options={SPEEDS} usual="regular" />
          <Choice label="Antes" options={[["", "Rise with the blinds"], NO_ANTES]} />
        </>
      ) : (
        <>
          <Amount key="buy-in" label="Buy-in" word="buy-in" usual="100 big blinds" />
          {stakes === "" && <Blinds required />}
          <Amount key="ante" label="Ante" word="ante" usual="Only in stud" />
        </>
      )}
      {!open && <Choice wide label="Chips" options={CHIPS} />}
    </>
  );
}

export function NewStakes({ sitAndGo }: { sitAndGo: boolean }) {
  return sitAndGo ? (
    <>
      <Choice label="Blind speed" options={[UNCHANGED, ...SPEEDS]} />
      <Choice label="Antes" options={[UNCHANGED, ["usual antes", "Rise with the blinds"], NO_ANTES]} />
      <Amount label="Starting chips" word="stack" />
    </>
  ) : (
    <>
      <Blinds />
      <Amount label="Buy-in" word="buy-in" />
      <Amount label="Ante" word="ante" />
    </>
  );
}
