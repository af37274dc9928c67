/** The lists of a poker review: the user's figures, their all-ins and their hands. */

import { useEffect, useState } from "preact/hooks";
import { t } from "../language/text";
import { local } from "../language/twins";
import { Pager } from "../ui/Pager";
import { type Evening, percent, withMinus } from "./model";
import { Bar, Cards, Equities, Gain } from "./parts";

const HANDS_A_PAGE = 10;
const ALL_INS_A_PAGE = 3;

interface Props {
  evening: Evening;
  /** The index of the chosen hand. */
  at: number;
  onChoose(number: number): void;
}

export function Figures({ evening }: Pick<Props, "evening">) {
  return (
    <section class="card habits">
      <h2>{t("How you played")}</h2>
      <dl>
        {evening.figures.map((figure) => (
          <div key={figure.key}>
            <dt>{local(figure, "name")}</dt>
            <dd>
              <strong>{figure.chances ? percent(figure.taken / figure.chances) : "–"}</strong>
              <span class="aside">{t("{taken} of {chances}", { taken: figure.taken, chances: figure.chances })}</span>
              <Bar share={figure.taken / (figure.chances || 1)} />
            </dd>
          </div>
        ))}
      </dl>
      <p class="aside">
        {t("Each figure is out of the times that you had the chance. Over a few hands it says little.")}
      </p>
    </section>
  );
}

export function AllIns({ evening, onChoose }: Omit<Props, "at">) {
  const [page, setPage] = useState(1);
  const { all_ins: listed, all_in_count: all } = evening;
  return (
    <section class="card all-ins">
      <h2>{t("All-ins")}</h2>
      {!all && <p class="muted">{t("No hand of yours was all in and called.")}</p>}
      {evening.luck && <p>{withMinus(local(evening, "luck") ?? "")}</p>}
      <ul>
        {listed.slice((page - 1) * ALL_INS_A_PAGE, page * ALL_INS_A_PAGE).map((allIn) => (
          <li key={allIn.number}>
            <button type="button" class="hand-line" onClick={() => onChoose(allIn.number)}>
              <span>{t("Hand {number}", { number: allIn.number })}</span>
              <span class="aside grow clip">{local(allIn, "heading")}</span>
              <Gain chips={allIn.net} />
            </button>
            <Equities allIn={allIn} />
          </li>
        ))}
      </ul>
      {all > listed.length && <p class="aside">{t("Earlier all-ins are shown with their hands.")}</p>}
      <Pager page={page} more={listed.length > page * ALL_INS_A_PAGE} onTurn={setPage} />
    </section>
  );
}

export function Hands({ evening: { hands }, at, onChoose }: Props) {
  const pageOfChosen = 1 + Math.floor(at / HANDS_A_PAGE);
  const [page, setPage] = useState(pageOfChosen);
  useEffect(() => setPage(pageOfChosen), [pageOfChosen]);
  return (
    <section class="card hands">
      <h2>{t("Your hands")}</h2>
      <ul>
        {hands.slice((page - 1) * HANDS_A_PAGE, page * HANDS_A_PAGE).map(([number, net, , , cards]) => (
          <li key={number}>
            <button
              type="button"
              class="hand-line"
              aria-current={number === hands[at]?.[0]}
              onClick={() => onChoose(number)}
            >
              <span>{t("Hand {number}", { number })}</span>
              <Cards cards={cards.split(" ")} />
              <Gain chips={net} />
            </button>
          </li>
        ))}
      </ul>
      <Pager page={page} more={hands.length > page * HANDS_A_PAGE} onTurn={setPage} />
    </section>
  );
}
