/** A moment, given in Unix seconds, in the reader's own time zone. */

export function When({ at }: { at: number }) {
  const date = new Date(1000 * at);
  return (
    <time dateTime={date.toISOString()}>
      {date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}
    </time>
  );
}
