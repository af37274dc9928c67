/** One side's accuracy and its marked moves. A count leads to the next move of its kind. */

import { COLORS } from "chessops/types";
import { formatNumber } from "../language/formats";
import { t } from "../language/text";
import { PlayerLink } from "../ui/PlayerLink";
import { me } from "../xmpp/link";
import { type Analysis, faultsOf } from "./model";
import { JUDGEMENTS } from "./words";

interface Props {
  jid: string | null;
  seat: number;
  analysis: Analysis;
  at: number;
  onVisit(at: number): void;
  onPractise(before: number): void;
}

export function SideSummary({ jid, seat, analysis, at, onVisit, onPractise }: Props) {
  const faults = faultsOf(analysis, seat);
  const [first] = faults;
  const loss = analysis.loss[seat];
  return (
    <section class="side-summary" aria-label={seat ? t("Black") : t("White")}>
      <div class="row">
        <span class={`dot ${COLORS[seat]}`} />
        <PlayerLink jid={jid} />
      </div>
      <Accuracy percent={analysis.accuracy[seat]} />
      {Object.entries(JUDGEMENTS).map(([judgement, { mark, counted }]) => {
        const found = faults.filter((before) => analysis.plies[before]?.judgement === judgement);
        const next = found.find((before) => before >= at) ?? found[0];
        return (
          <button
            key={judgement}
            type="button"
            class={`quiet ${found.length ? judgement : ""}`}
            disabled={next === undefined}
            onClick={() => onVisit((next ?? 0) + 1)}
          >
            <i aria-hidden="true">{mark}</i>
            {counted(found.length)}
          </button>
        );
      })}
      {typeof loss === "number" && <small class="muted">{t("Average loss: {loss} centipawns", { loss })}</small>}
      {first !== undefined && (
        <button type="button" class={jid === me.value ? "primary" : ""} onClick={() => onPractise(first)}>
          {t("Learn from the mistakes")}
        </button>
      )}
    </section>
  );
}

/** A side's accuracy. A side that made no move has none. */
export function Accuracy({ percent }: { percent?: number | null }) {
  if (typeof percent !== "number") return null;
  const figure = <span class="figure">{formatNumber(percent / 100, { style: "percent" })}</span>;
  return <p class="accuracy">{t("{percent} accuracy", { percent: figure })}</p>;
}
