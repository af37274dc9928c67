/** The pages that a link opens: one makes an account, also without a link where sign-up is open, and one sets a password. */

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { t } from "../language/text";
import { paths } from "../route";
import { hallName, site } from "../site";
import { AccountDialog } from "../ui/AccountDialog";
import type { Fields } from "../ui/form";
import { useTitle } from "../ui/title";
import { lockedOut, member } from "../xmpp/identity";
import { isPassing, Refusal } from "../xmpp/stanzas";
import { admission, Contact } from "./Admission";
import { IN_THE_CLEAR, KnownName, NewPassword, PasswordForm, Stay } from "./PasswordForm";
import { type Offer, post, secretHere, useOffer } from "./requests";
import { Switching } from "./Switching";
import { signIn, signOut } from "./signIn";

const CUT = t("If you were sent a link, its end is missing: open all of it, with what follows the #.");

export function JoinPage({ resets }: { resets: boolean }) {
  const secret = secretHere();
  // A link's secret is as good as a password, so it is not sent either.
  if (!isSecureContext) return <NoWay title={t("No accounts over this connection")}>{IN_THE_CLEAR}</NoWay>;
  if (secret) return <ByLink key={secret} secret={secret} />;
  if (resets) return <NoWay title={t("This link is not whole")}>{CUT}</NoWay>;
  if (site.signup === "open") return <Join kind="member" />;
  return <NoWay title={t("Becoming a member")}>{`${admission()} ${site.members ? CUT : ""}`}</NoWay>;
}

function ByLink({ secret }: { secret: string }) {
  const { offer, fault } = useOffer(secret);
  if (isPassing(fault) || fault?.condition === "limited") {
    return (
      <NoWay
        title={t("The link cannot be checked")}
      >{`${fault?.message} ${t("Reload the page: the link is not used up.")}`}</NoWay>
    );
  }
  if (fault) return <NoWay title={t("This link does not work")}>{fault.message}</NoWay>;
  if (!offer) return <p class="absent muted">{t("Loading…")}</p>;
  return offer.account ? <Reset secret={secret} jid={offer.account} /> : <Join secret={secret} kind={offer.kind} />;
}

function Join({ secret, kind }: { secret?: string; kind: Offer["kind"] }) {
  const hint = useId();
  const forAdmin = kind !== "member";
  async function join(field: Fields) {
    const { account } = await post("join", {
      ...(secret && { secret }),
      name: field("name"),
      password: field("password"),
    });
    const fault = t("Your account is made, but you could not be signed in. Press the button again in a moment.");
    await enter(account, field, { path: `${paths.account}?new` }, fault);
  }
  if (member && !lockedOut.value && !forAdmin) {
    return (
      <Sheet title={t("You have an account")}>
        <p>
          {t("You are signed in as {address}, and need no other.", { address: member })}{" "}
          {secret && t("The link is not used up, so you can pass it on.")}
        </p>
        <Switching>
          <button type="button" onClick={signOut}>
            {t("Sign out, to make another")}
          </button>
        </Switching>
      </Sheet>
    );
  }
  return (
    <Sheet title={forAdmin ? t("Become an administrator") : t("Join {hall}", { hall: hallName })}>
      <p class="muted">
        {forAdmin
          ? t("Choose a name and a password. If you have an account at this hall, give those of that one.")
          : t("An account brings ratings and contacts, here and in any chat client for XMPP.")}
      </p>
      <Switching>
        <PasswordForm action={forAdmin ? t("Become an administrator") : t("Make my account")} onSubmit={join}>
          <div class="field">
            <label>
              {t("Name")}
              <input
                name="name"
                required
                autocomplete="username"
                autocapitalize="none"
                spellcheck={false}
                aria-describedby={hint}
              />
            </label>
            <p id={hint}>
              {t("Everyone sees it, and it cannot be changed. Your address will be name@{domain}.", site)}
            </p>
          </div>
          <NewPassword label={t("Password")} />
          <Stay />
        </PasswordForm>
      </Switching>
    </Sheet>
  );
}

function Reset({ secret, jid }: { secret: string; jid: string }) {
  async function reset(field: Fields) {
    await post("reset", { secret, password: field("password") });
    const fault = t("Your new password is set, but you could not be signed in. Press the button again in a moment.");
    await enter(jid, field, { path: "/", news: t("Your new password is set.") }, fault);
  }
  return (
    <Sheet title={t("Set a new password")}>
      <p class="muted">{t("Every browser and chat client that is signed in to this account will need the new one.")}</p>
      <Switching becoming={jid}>
        <PasswordForm action={t("Set the password")} onSubmit={reset}>
          <KnownName jid={jid} />
          <NewPassword label={t("New password")} />
          <Stay />
        </PasswordForm>
      </Switching>
    </Sheet>
  );
}

/** Signs in with what was typed. If that fails, the user is told the `fault`. */
function enter(jid: string, field: Fields, then: { path: string; news?: string }, fault: string): Promise<void> {
  return signIn(jid, field("password"), { stay: Boolean(field("stay")), ...then }).catch(() => {
    throw new Refusal("unavailable", fault);
  });
}

function NoWay({ title, children }: { title: string; children: string }) {
  const [signingIn, setSigningIn] = useState(false);
  return (
    <Sheet title={title}>
      <p role="status">
        {children}
        <Contact />
      </p>
      <div class="row fill">
        {isSecureContext && (!member || lockedOut.value) && (
          <button type="button" onClick={() => setSigningIn(true)}>
            {t("Sign in")}
          </button>
        )}
        <a class="button" href="/">
          {t("To the lobby")}
        </a>
      </div>
      {signingIn && <AccountDialog onClose={() => setSigningIn(false)} />}
    </Sheet>
  );
}

function Sheet({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <section class="card sheet">
      <h1>{title}</h1>
      {children}
    </section>
  );
}
