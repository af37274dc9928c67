/** A table's free seat: a button for someone without one, and a link to send for those who have. */

import { command } from "../hall/commands";
import { tell } from "../hall/news";
import type { State } from "../hall/protocol";
import { paths } from "../route";
import { Press } from "../ui/Press";

export function Invitation({ state }: { state: State }) {
  const link = `${location.origin}${paths.table(state.table)}?sit`;
  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      tell("The link is copied.");
    } catch {
      tell("This browser will not copy it. Select the link, and copy it yourself.", true);
    }
  }
  if (state.status === "finished" || !(state.view.seats ?? state.view.players).includes(null)) return null;
  if (state.seat === null) {
    return (
      <Press class="primary" onPress={() => command("sit", state)}>
        Take a seat
      </Press>
    );
  }
  return (
    <div class="row">
      <label class="grow">
        This link seats a friend
        <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" class="end" onClick={copy}>
        Copy
      </button>
    </div>
  );
}
