/** The placeholder for a page that is loading, or the reason why it cannot load. */

export function Absent({ fault }: { fault: string }) {
  if (!fault)
    return (
      <p class="absent muted" role="status">
        Loading…
      </p>
    );
  return (
    <div class="absent">
      <h1>Nothing to show</h1>
      <p role="alert">{fault}</p>
      <a class="button primary" href="/">
        Back to the lobby
      </a>
    </div>
  );
}
