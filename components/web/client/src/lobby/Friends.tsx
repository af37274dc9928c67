/** The user's contacts, each a click from a challenge. */

import { isGuest } from "../hall/names";
import { t } from "../language/text";
import { me } from "../xmpp/link";
import { friends } from "../xmpp/roster";
import type { Wish } from "./GameDialog";

export function Friends({ onWish }: { onWish(wish: Wish): void }) {
  const advice = isGuest(me.value)
    ? t("Sign in to invite the contacts of your XMPP account.")
    : t("Your account has no contacts yet.");
  return (
    <section class="card friends">
      <h2>{t("Friends")}</h2>
      {friends.value.length ? (
        <ul class="listing">
          {friends.value.map(({ jid, name, online }) => (
            <li key={jid}>
              <span class={online ? "dot on" : "dot"} />
              <div>
                <strong>{name}</strong>
                <span>{online ? t("Online") : t("Offline")}</span>
              </div>
              <button
                type="button"
                aria-label={t("Invite {name}", { name })}
                onClick={() => onWish({ verb: "challenge", opponent: jid })}
              >
                {t("Invite")}
              </button>
            </li>
          ))}
        </ul>
      ) : (
        <p class="muted">{advice}</p>
      )}
    </section>
  );
}
