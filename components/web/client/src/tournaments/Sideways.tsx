/** Something wide, which scrolls sideways within the page. */

import type { ComponentChildren } from "preact";

export function Sideways({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what it can focus
    <section class="sideways" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
