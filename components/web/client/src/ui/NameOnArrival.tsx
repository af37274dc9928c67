/** Asks a guest on the local network for a name, since the others in the room will look for them by it. */

import { useState } from "preact/hooks";
import { isGuest } from "../hall/names";
import { situation } from "../hall/situation";
import { t } from "../language/text";
import { onLocalNetwork } from "../site";
import { kept } from "../storage";
import { me } from "../xmpp/link";
import { Dialog } from "./Dialog";
import { GuestName } from "./GuestName";

const asked = kept<boolean>("sessionStorage", "name-asked");

export function NameOnArrival() {
  const [done, setDone] = useState(Boolean(asked.get()));
  function close() {
    asked.set(true);
    setDone(true);
  }
  if (done || !onLocalNetwork || !isGuest(me.value) || situation.value?.name !== null) return null;
  return (
    <Dialog title={t("What shall we call you?")} onClose={close}>
      <GuestName onChosen={close} />
    </Dialog>
  );
}
