/** A rating after each of its latest games. */

import { poolName } from "../hall/terms";
import { t } from "../language/text";

const STEP = 50;

export function RatingChart({ pool, ratings }: { pool: string; ratings: number[] }) {
  const low = Math.floor((Math.min(...ratings) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...ratings) + 1) / STEP) * STEP;
  const points = ratings.map(
    (rating, index) => `${(100 * index) / Math.max(1, ratings.length - 1)},${(100 * (high - rating)) / (high - low)}`,
  );
  const course = { pool: poolName(pool), first: ratings[0] ?? "", last: ratings.at(-1) ?? "" };
  return (
    <div class="chart" role="img" aria-label={t("The {pool} rating went from {first} to {last}.", course)}>
      <div class="scale">
        {[high, (high + low) / 2, low].map((mark) => (
          <span key={mark}>{mark}</span>
        ))}
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="grid" d="M0 0h100M0 50h100M0 100h100" />
        <polygon points={`0,100 ${points.join(" ")} 100,100`} />
        <polyline points={points.join(" ")} />
      </svg>
    </div>
  );
}
