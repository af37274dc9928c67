/** A table's free seat: a button for someone without one, and a link to send for those who have. */

import { act } from "../hall/commands";
import { isGuest } from "../hall/names";
import { tell } from "../hall/news";
import { can, type State } from "../hall/protocol";
import { paths } from "../route";
import { Press } from "../ui/Press";
import { me } from "../xmpp/link";
import { tellBuyIn } from "./chips";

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
  if (can(state, "sit")) {
    if (state.view.ratings && isGuest(me.value)) return <p class="tiding">This game is rated. Sign in to play it.</p>;
    return (
      <>
        <Press class="primary" onPress={() => act(state, "sit")}>
          Take a seat
        </Press>
        {state.view.buy_in && <p class="muted">{tellBuyIn(state.view.buy_in)}</p>}
      </>
    );
  }
  if (state.seat === null || !state.view.hall.free) return null;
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
