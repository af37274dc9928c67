/** Shows a game's text in fixed width. The backticks that ask chat clients for fixed width are removed. */

import { withNames } from "../hall/names";

export function PlainText({ text = "" }: { text?: string }) {
  return (
    <pre class="plain" aria-live="polite">
      {withNames(text.replaceAll("`", ""))}
    </pre>
  );
}
