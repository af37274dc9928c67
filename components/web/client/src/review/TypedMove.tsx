/** Moves the pieces by keyboard. The page reads the words itself, and knows pieces' letters only in English. */

import { inEnglish } from "../chess/notation";
import { t, tc } from "../language/text";
import { submitted } from "../ui/form";

/** What the words may mean, the likeliest first: "bc4" is a pawn's move if there is one, and otherwise a bishop's. */
function readings(typed: string): string[] {
  const words = typed.replace(/[\s!?]/g, "");
  const lower = words.toLowerCase();
  if (/^[o0](-[o0]){1,2}[+#]?$/.test(lower)) return [lower.replace(/[o0]/g, "O")];
  const capitalised = lower.replace(/^./, (letter) => letter.toUpperCase());
  // In French and Spanish R is the king, and in German B is a pawn.
  return [words, lower, capitalised].filter((one) => inEnglish(one) || !/[KQRBN]/.test(one));
}

export function TypedMove({ onMove }: { onMove(words: string): boolean }) {
  function send(words: string, form: HTMLFormElement) {
    if (!words || readings(words).some(onMove)) return form.reset();
    const box = form.querySelector("input");
    box?.setCustomValidity(t("Type the two squares of a legal move, such as g1f3."));
    box?.reportValidity();
  }
  return (
    <form class="grow" onSubmit={submitted((field, form) => send(field("move").trim(), form))}>
      <input
        name="move"
        aria-label={tc("the field for a move", "Move")}
        placeholder={t("Type a move: g1f3")}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        onInput={(event) => event.currentTarget.setCustomValidity("")}
      />
    </form>
  );
}
