/** Signing in and out, and the nickname for chat. */

import { useState } from "preact/hooks";
import { chooseNick, isGuest, nick } from "../hall/names";
import { reasonOf } from "../hall/news";
import { may } from "../hall/rights";
import { signIn } from "../hall/session";
import { situation } from "../hall/situation";
import { isLiveGame } from "../hall/whereabouts";
import { paths } from "../route";
import { site } from "../site";
import { lockedOut, member } from "../xmpp/identity";
import { me, trouble } from "../xmpp/link";
import { Dialog } from "./Dialog";
import { type Fields, submitted } from "./form";
import { GuestName } from "./GuestName";
import { useOnce } from "./Press";

function SignIn() {
  const [fault, setFault] = useState("");
  const [busy, once] = useOnce();
  function attempt(field: Fields) {
    const typed = field("address").trim().toLowerCase();
    const jid = typed.includes("@") ? typed : `${typed}@${site.domain}`;
    if (!/^[^\s@/]+@[^\s@/:?#\\]+$/.test(jid)) return setFault("Write an address like ana@example.net.");
    once(() => signIn({ jid, password: field("password") }).catch((error) => setFault(reasonOf(error))));
  }
  return (
    <form class="stack" onSubmit={submitted(attempt)}>
      <p class="muted">
        {member
          ? trouble.value
          : "Any XMPP account brings ratings and your contacts. The password goes only to its own server."}
      </p>
      <label>
        Address
        <input
          name="address"
          required
          autocomplete="username"
          autocapitalize="none"
          defaultValue={member}
          placeholder={`you@${site.domain}`}
        />
      </label>
      <label>
        Password
        <input name="password" type="password" required autocomplete="current-password" />
      </label>
      {fault && (
        <p role="alert" class="bad">
          {fault}
        </p>
      )}
      <button type="submit" class="primary" disabled={busy}>
        Sign in
      </button>
      {member && (
        <button type="button" onClick={() => signIn(null)}>
          Continue as a guest
        </button>
      )}
    </form>
  );
}

export function AccountDialog({ onClose }: { onClose(): void }) {
  const own = member && !lockedOut.value;
  function rename(field: Fields) {
    chooseNick(field("nick"));
    onClose();
  }
  return (
    <Dialog title={own ? "Your account" : "Sign in"} onClose={onClose}>
      {own ? (
        <div class="row spread">
          <span class="clip">{member}</span>
          <button type="button" onClick={() => signIn(null)}>
            Sign out
          </button>
        </div>
      ) : (
        <SignIn />
      )}
      {own && situation.value?.tables.some(isLiveGame) && (
        <p class="bad">You are in a game. It goes on without you if you sign out.</p>
      )}
      <hr />
      {isGuest(me.value) ? (
        may("enter") && <GuestName onChosen={onClose} />
      ) : (
        <form class="row" onSubmit={submitted(rename)}>
          <label class="grow">
            Nickname in chat
            <input name="nick" maxLength={36} defaultValue={nick.value} />
          </label>
          <button type="submit" class="end">
            Save
          </button>
        </form>
      )}
      {me.value && (
        <a href={paths.player(me.value)} onClick={onClose}>
          Your games and ratings
        </a>
      )}
    </Dialog>
  );
}
