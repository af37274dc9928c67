/** The fields for a poker table's stakes: those of a new table, and those that a host can change. */

import { useState } from "preact/hooks";
import { formatNumber } from "../language/formats";
import { t, tc } from "../language/text";
import { Amount, Choice, type Option } from "../ui/Choice";
import { digitsOf, NumberField } from "../ui/NumberField";

const STAKES: Option[] = [
  ...["1/2", "5/10", "25/50"].map((blinds): Option => [blinds, tc("cash game", "Cash {blinds}", { blinds })]),
  ["", tc("cash game", "Cash, other blinds")],
  ["sng", t("Sit-and-go")],
];
const SPEEDS: Option[] = [
  ["slow", t("Slow: 20 hands")],
  ["regular", t("Regular: 10 hands")],
  ["turbo", t("Turbo: 5 hands")],
  ["hyper", t("Hyper: 3 hands")],
];
const CHIPS: Option[] = [
  ["", t("From each player’s wallet")],
  ["own chips", t("The table’s own, which are free")],
];
const NO_ANTES: Option = ["no antes", tc("antes", "None")];
export const ANTES: Option[] = [["", tc("antes", "Rising")], NO_ANTES];
const UNCHANGED = t("Unchanged");

function readBlinds(text: string): string | undefined {
  const blinds = text.split("/").map(digitsOf);
  return blinds.length === 2 && blinds.every(Boolean) ? blinds.join("/") : undefined;
}

/** The field for the blinds. It is required unless there is a `usual` value. */
function Blinds({ usual }: { usual?: string }) {
  return (
    <NumberField
      wide
      label={t("Blinds, small/big")}
      name="word"
      read={readBlinds}
      hint={t("Two whole numbers, such as 10/20")}
      inputMode="text"
      required={!usual}
      placeholder={usual ?? "10/20"}
    />
  );
}

/** A table that anyone may find by a seek cannot have chips of its own. */
export function StakesFields({ open, stud }: { open: boolean; stud: boolean }) {
  const [stakes, setStakes] = useState("1/2");
  return (
    <>
      <Choice label={t("Stakes")} options={STAKES} onChoose={setStakes} />
      {stakes === "sng" ? (
        <>
          <Amount key="fee" label={t("Fee")} word="buy-in" usual="100" />
          <Amount key="stack" label={t("Starting chips")} word="stack" usual={formatNumber(1500)} />
          {/* Translators: how fast the blinds rise. */}
          <Choice label={t("Blind speed")} options={SPEEDS} usual="regular" />
          <Choice label={t("Antes")} options={ANTES} />
        </>
      ) : (
        <>
          <Amount key="buy-in" label={t("Buy-in")} word="buy-in" usual={t("100 big blinds")} />
          {stakes === "" && <Blinds />}
          <Amount
            key="ante"
            label={t("Ante")}
            word="ante"
            usual={stud ? tc("antes", "Stud’s usual") : tc("antes", "None")}
          />
        </>
      )}
      {!open && <Choice wide label={t("Chips")} options={CHIPS} />}
    </>
  );
}

export function NewStakes({ sitAndGo }: { sitAndGo: boolean }) {
  return sitAndGo ? (
    <>
      <Choice label={t("Blind speed")} options={[["", UNCHANGED], ...SPEEDS]} />
      <Choice label={t("Antes")} options={[["", UNCHANGED], ["usual antes", tc("antes", "Rising")], NO_ANTES]} />
      <Amount label={t("Starting chips")} word="stack" usual={UNCHANGED} />
    </>
  ) : (
    <>
      <Blinds usual={UNCHANGED} />
      <Amount label={t("Buy-in")} word="buy-in" usual={UNCHANGED} />
      <Amount label={t("Ante")} word="ante" usual={UNCHANGED} />
    </>
  );
}
