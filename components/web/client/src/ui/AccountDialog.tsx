/** Signing in and out, and the nickname for chat. */

import { chooseNick, isGuest, nick } from "../hall/names";
import { may } from "../hall/rights";
import { situation } from "../hall/situation";
import { isLiveGame } from "../hall/whereabouts";
import { t } from "../language/text";
import { SignInForm } from "../members/SignInForm";
import { isKeptHere, signOut } from "../members/signIn";
import { paths } from "../route";
import { lockedOut, member } from "../xmpp/identity";
import { me } from "../xmpp/link";
import { Dialog } from "./Dialog";
import { type Fields, submitted } from "./form";
import { GuestName } from "./GuestName";

export function AccountDialog({ onClose }: { onClose(): void }) {
  const own = member && !lockedOut.value;
  function rename(field: Fields) {
    chooseNick(field("nick"));
    onClose();
  }
  return (
    <Dialog title={own ? t("Your account") : t("Sign in")} onClose={onClose}>
      {own ? (
        <div class="row spread">
          <span class="clip">{member}</span>
          <button type="button" onClick={signOut}>
            {t("Sign out")}
          </button>
        </div>
      ) : (
        <SignInForm onLeave={onClose} />
      )}
      {!lockedOut.value && situation.value?.tables.some(isLiveGame) && (
        <p class="bad">
          {own
            ? t("You are in a game. It goes on without you if you sign out.")
            : t("You are in a game. It goes on without you if you sign in.")}
        </p>
      )}
      <hr />
      {isGuest(me.value) ? (
        may("enter") && <GuestName onChosen={onClose} />
      ) : (
        <form class="row" onSubmit={submitted(rename)}>
          <label class="grow">
            {t("Nickname in chat")}
            <input name="nick" maxLength={36} defaultValue={nick.value} />
          </label>
          <button type="submit" class="end">
            {t("Save")}
          </button>
        </form>
      )}
      {own && isKeptHere(member) && (
        <a href={paths.account} onClick={onClose}>
          {t("Change your password, or use a chat client")}
        </a>
      )}
      {me.value && (
        <a href={paths.player(me.value)} onClick={onClose}>
          {t("Your games and ratings")}
        </a>
      )}
    </Dialog>
  );
}
