/** Shows a game's text in fixed width. The backticks that ask chat clients for fixed width are removed. */

export function PlainText({ text = "" }: { text?: string }) {
  return (
    <pre class="plain" aria-live="polite">
      {text.replaceAll("`", "")}
    </pre>
  );
}
