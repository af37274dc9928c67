/** A table's free seat: a button for someone without one, and a link to send for those who have. */

import { act } from "../hall/commands";
import { isGuest } from "../hall/names";
import { can, type State } from "../hall/protocol";
import { isBanned, may } from "../hall/rights";
import { t } from "../language/text";
import { paths } from "../route";
import { sharedOrigin } from "../site";
import { CopyField } from "../ui/CopyField";
import { Press } from "../ui/Press";
import { me } from "../xmpp/link";
import { tellBuyIn } from "./chips";

export function Invitation({ state }: { state: State }) {
  const link = `${sharedOrigin}${paths.table(state.table)}?sit`;
  if (can(state, "sit")) {
    if (isBanned()) return null;
    if (!may("play")) return <p class="tiding">{t("Guests cannot play in this hall. Sign in to take a seat.")}</p>;
    if (state.view.ratings && isGuest(me.value))
      return <p class="tiding">{t("This game is rated. Sign in to play it.")}</p>;
    return (
      <>
        <Press class="primary" onPress={() => act(state, "sit")}>
          {t("Take a seat")}
        </Press>
        {state.view.buy_in && <p class="muted">{tellBuyIn(state.view.buy_in)}</p>}
      </>
    );
  }
  if (state.seat === null || !state.view.hall.free) return null;
  return <CopyField label={t("This link seats a friend")} link={link} />;
}
