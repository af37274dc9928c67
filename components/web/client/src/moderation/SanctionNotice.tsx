/** Tells someone who is banned or muted why, until when, and whom to ask. */

import { situation } from "../hall/situation";
import { t } from "../language/text";
import { When } from "../ui/When";

export function SanctionNotice() {
  const sanction = situation.value?.sanction;
  if (!sanction) return null;
  const { kind, ends_at: end, reason, contact } = sanction;
  const sanctioned = <strong>{kind === "ban" ? t("You are banned from this hall") : t("You are muted")}</strong>;
  // Translators: {sanctioned} is "You are banned from this hall" or "You are muted".
  const lasting = end
    ? t("{sanctioned} until {time}.", { sanctioned, time: <When at={end} /> })
    : t("{sanctioned}, with no set end.", { sanctioned });
  return (
    <p class="sanctioned" role="alert">
      {lasting}
      {kind === "mute" && <> {t("You can still play.")}</>}
      {reason && <> {t("Reason: “{reason}”.", { reason })}</>}
      {contact && <> {t("Contact: {contact}", { contact })}</>}
    </p>
  );
}
