/** The pages that a link opens: one makes an account, also without a link where sign-up is open, and one sets a password. */

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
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

const CUT = "If you were sent a link, its end is missing: open all of it, with what follows the #.";

export function JoinPage({ resets }: { resets: boolean }) {
  const secret = secretHere();
  // A link's secret is as good as a password, so it is not sent either.
  if (!isSecureContext) return <NoWay title="No accounts over this connection">{IN_THE_CLEAR}</NoWay>;
  if (secret) return <ByLink key={secret} secret={secret} />;
  if (resets) return <NoWay title="This link is not whole">{CUT}</NoWay>;
  if (site.signup === "open") return <Join kind="member" />;
  return <NoWay title="Becoming a member">{`${admission()} ${site.members ? CUT : ""}`}</NoWay>;
}

function ByLink({ secret }: { secret: string }) {
  const { offer, fault } = useOffer(secret);
  if (isPassing(fault) || fault?.condition === "limited") {
    return (
      <NoWay title="The link cannot be checked">{`${fault?.message} Reload the page: the link is not used up.`}</NoWay>
    );
  }
  if (fault) return <NoWay title="This link does not work">{fault.message}</NoWay>;
  if (!offer) return <p class="absent muted">Loading…</p>;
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
    await enter(account, field, { path: `${paths.account}?new` }, "Your account is made");
  }
  if (member && !lockedOut.value && !forAdmin) {
    return (
      <Sheet title="You have an account">
        <p>
          You are signed in as {member}, and need no other.{" "}
          {secret && "The link is not used up, so you can pass it on."}
        </p>
        <Switching>
          <button type="button" onClick={signOut}>
            Sign out, to make another
          </button>
        </Switching>
      </Sheet>
    );
  }
  return (
    <Sheet title={forAdmin ? "Become an administrator" : `Join ${hallName}`}>
      <p class="muted">
        {forAdmin
          ? "Choose a name and a password. If you have an account at this hall, give those of that one."
          : "An account brings ratings and contacts, here and in any chat client for XMPP."}
      </p>
      <Switching>
        <PasswordForm action={forAdmin ? "Become an administrator" : "Make my account"} onSubmit={join}>
          <div class="field">
            <label>
              Name
              <input
                name="name"
                required
                autocomplete="username"
                autocapitalize="none"
                spellcheck={false}
                aria-describedby={hint}
              />
            </label>
            <p id={hint}>Everyone sees it, and it cannot be changed. Your address will be name@{site.domain}.</p>
          </div>
          <NewPassword label="Password" />
          <Stay />
        </PasswordForm>
      </Switching>
    </Sheet>
  );
}

function Reset({ secret, jid }: { secret: string; jid: string }) {
  async function reset(field: Fields) {
    await post("reset", { secret, password: field("password") });
    await enter(jid, field, { path: "/", news: "Your new password is set." }, "Your new password is set");
  }
  return (
    <Sheet title="Set a new password">
      <p class="muted">Every browser and chat client that is signed in to this account will need the new one.</p>
      <Switching becoming={jid}>
        <PasswordForm action="Set the password" onSubmit={reset}>
          <KnownName jid={jid} />
          <NewPassword label="New password" />
          <Stay />
        </PasswordForm>
      </Switching>
    </Sheet>
  );
}

/** Signs in with what was typed. If that fails, the user learns that the rest is `done`. */
function enter(jid: string, field: Fields, then: { path: string; news?: string }, done: string): Promise<void> {
  return signIn(jid, field("password"), { stay: Boolean(field("stay")), ...then }).catch(() => {
    throw new Refusal("unavailable", `${done}, but you could not be signed in. Press the button again in a moment.`);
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
            Sign in
          </button>
        )}
        <a class="button" href="/">
          To the lobby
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
