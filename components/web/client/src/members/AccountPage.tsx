/** A member's own page: how to use the account in a chat client, and changing its password. */

import { situation } from "../hall/situation";
import { t } from "../language/text";
import { here, paths } from "../route";
import { site } from "../site";
import type { Fields } from "../ui/form";
import { Placeholder } from "../ui/Placeholder";
import { PlayAddress } from "../ui/PlayAddress";
import { useTitle } from "../ui/title";
import { isRemembered, member } from "../xmpp/identity";
import { localOf, Refusal } from "../xmpp/stanzas";
import { KnownName, NewPassword, PasswordForm } from "./PasswordForm";
import { post } from "./requests";
import { isKeptHere, signIn } from "./signIn";

const CHANGED = t("Your password is changed. Your other browsers and chat clients need the new one.");

export function AccountPage() {
  const isNew = here.value.searchParams.has("new");
  useTitle(t("Your account"));
  if (!member) return <Placeholder fault={t("This page is for members. If you are one, sign in.")} />;
  if (!isKeptHere(member))
    return <Placeholder fault={t("Your account is kept by its own server. Change its password there.")} />;
  return (
    <div class="sheet stack">
      <h1>{isNew ? t("Welcome, {name}", { name: localOf(member) }) : t("Your account")}</h1>
      {isNew && (
        <div class="row fill">
          <a class="button primary" href="/">
            {t("Find a game")}
          </a>
          {situation.value?.admin && (
            <a class="button" href={paths.admin("invitations")}>
              {t("Invite members")}
            </a>
          )}
        </div>
      )}
      <ChatClient />
      {!isNew && <ChangePassword />}
    </div>
  );
}

function ChatClient() {
  const server = site.members?.server;
  return (
    <section class="card">
      <h2>{t("In a chat client")}</h2>
      <p>
        {t("This is an ordinary XMPP account. It also works in apps such as Conversations, Monal, Gajim and Dino.")}
      </p>
      <dl class="facts">
        <dt>{t("Address")}</dt>
        <dd>{member}</dd>
        <dt>{t("Password")}</dt>
        <dd>{t("The same as here")}</dd>
        {server && (
          <>
            <dt>{t("Server")}</dt>
            <dd>{t("{host}, port {port}", server)}</dd>
          </>
        )}
      </dl>
      {site.domain === "localhost" && (
        <p class="muted">{t("This hall is not on the internet, so the app will ask you to trust its certificate.")}</p>
      )}
      <p>
        {t("Then write {play} or {help} to {address}.", {
          play: <kbd>play chess</kbd>,
          help: <kbd>help</kbd>,
          address: <PlayAddress />,
        })}
      </p>
    </section>
  );
}

function ChangePassword() {
  async function change(field: Fields) {
    const stay = isRemembered(); // Asked first, since the old keys are dropped once they are refused.
    await post("password", { name: member, old: field("old"), password: field("password") });
    await signIn(member, field("password"), { stay, news: CHANGED }).catch(() => {
      throw new Refusal("unavailable", t("Your password is changed, but you could not be signed in. Use the new one."));
    });
  }
  return (
    <section class="card">
      <h2>{t("Change your password")}</h2>
      <PasswordForm action={t("Change the password")} onSubmit={change}>
        <KnownName jid={member} />
        <label>
          {t("Present password")}
          <input name="old" type="password" required autocomplete="current-password" />
        </label>
        <NewPassword label={t("New password")} />
      </PasswordForm>
    </section>
  );
}
