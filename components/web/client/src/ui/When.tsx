/** A moment, given in Unix seconds, in the reader's own time zone. */

import { formatMoment } from "../language/formats";

export function When({ at }: { at: number }) {
  return (
    <time dateTime={new Date(1000 * at).toISOString()}>
      {formatMoment(at, { dateStyle: "medium", timeStyle: "short" })}
    </time>
  );
}
