/** The box in which an action can be typed, in the same words as in a chat. */

import { act } from "../hall/commands";
import type { State } from "../hall/protocol";
import { tc } from "../language/text";
import { type Fields, submitted } from "../ui/form";

export function MoveBox({ state, example }: { state: State; example: string }) {
  // The box is emptied at once, so a second Enter sends nothing and the next move can be typed ahead.
  async function send(field: Fields, form: HTMLFormElement) {
    const words = field("move").trim();
    form.reset();
    const box = form.querySelector("input");
    if (words && !(await act(state, words)) && box && !box.value) {
      box.value = words;
      box.select();
    }
  }
  if (state.seat === null || state.status !== "playing") return null;
  return (
    <form class="row" onSubmit={submitted(send)}>
      <input
        name="move"
        class="grow"
        aria-label={tc("the field for a move", "Move")}
        placeholder={example}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        // A refused move is put back, and an Enter that is held down would send it again and again.
        onKeyDown={(event) => event.key === "Enter" && event.repeat && event.preventDefault()}
      />
      <button type="submit">{tc("send a typed move", "Play")}</button>
    </form>
  );
}
