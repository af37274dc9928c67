/** A line drawing on a 24 by 24 grid. It is decoration, which screen readers skip. */
export function Icon({ path }: { path: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
