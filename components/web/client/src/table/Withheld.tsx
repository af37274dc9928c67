/** Tells someone who plays encrypted why they see their table as a spectator, and lets them take their cards here. */

import { act } from "../hall/commands";
import type { State } from "../hall/protocol";
import { t } from "../language/text";
import { Press } from "../ui/Press";

export function Withheld({ state }: { state: State }) {
  if (!state.view.withheld || state.status === "finished") return null;
  return <CardsWithheld onShow={() => act(state, "encryption off")} />;
}

export function CardsWithheld({ onShow }: { onShow(): Promise<unknown> }) {
  return (
    <div class="withheld" role="alert">
      <p>{t("You play encrypted, so your cards go only to your chat client. Here, servers could read them.")}</p>
      <Press class="primary" onPress={onShow}>
        {t("Show my cards here")}
      </Press>
    </div>
  );
}
