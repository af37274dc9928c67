/** Tells someone who is banned or muted why, until when, and whom to ask. */

import { situation } from "../hall/situation";
import { When } from "../ui/When";

export function SanctionNotice() {
  const sanction = situation.value?.sanction;
  if (!sanction) return null;
  const { kind, ends_at: end, reason, contact } = sanction;
  return (
    <p class="sanctioned" role="alert">
      <strong>{kind === "ban" ? "You are banned from this hall" : "You are muted"}</strong>
      {end ? (
        <>
          {" until "}
          <When at={end} />.
        </>
      ) : (
        ", with no set end."
      )}
      {kind === "mute" && " You can still play."}
      {reason && <> Reason: “{reason}”.</>}
      {contact && <> Contact: {contact}</>}
    </p>
  );
}
