/** The list of clubs, and founding one. */

import { useState } from "preact/hooks";
import { inquire } from "../hall/commands";
import { isGuest } from "../hall/names";
import { t, tc } from "../language/text";
import { go, pageNumber, paths } from "../route";
import { CommandDialog } from "../ui/CommandDialog";
import { Dialog } from "../ui/Dialog";
import type { Fields } from "../ui/form";
import { Pager } from "../ui/Pager";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/title";
import { WayIn } from "../ui/WayIn";
import { me } from "../xmpp/link";
import { ADMISSIONS, countMembers, type Summary, usePublic } from "./club";
import { OwnClubs } from "./OwnClubs";

function Founding({ onClose }: { onClose(): void }) {
  async function found(field: Fields) {
    go(paths.club((await inquire<Summary>(`club new ${field("name")}`)).name));
    return undefined;
  }
  if (isGuest(me.value)) {
    return (
      <Dialog title={t("Found a club")} onClose={onClose}>
        <WayIn reason={t("Guests cannot found a club")} />
      </Dialog>
    );
  }
  return (
    <CommandDialog title={t("Found a club")} verb={tc("to found a club", "Found it")} send={found} onClose={onClose}>
      <label>
        {t("Name")}
        <input
          name="name"
          required
          maxLength={60}
          // Translators: an example of a club's name, in the letters a to z and hyphens.
          placeholder={t("riverside-chess")}
          autocomplete="off"
          autocapitalize="none"
        />
      </label>
      <p class="muted">
        {t(
          "One word of letters, digits and hyphens, which cannot be changed. You will lead the club, and it is open to all until you say otherwise.",
        )}
      </p>
    </CommandDialog>
  );
}

export function ClubsPage() {
  const page = pageNumber.value;
  const [founding, setFounding] = useState(false);
  const { data, fault } = usePublic<{ clubs: Summary[]; more: boolean }>(`.json?page=${page}`);
  useTitle(t("Clubs"));
  if (!data) return <Placeholder fault={fault} />;
  return (
    <div class="page stack">
      <div class="row spread heading">
        <h1>{t("Clubs")}</h1>
        <button type="button" class="primary" onClick={() => setFounding(true)}>
          {t("Found a club")}
        </button>
      </div>
      <OwnClubs />
      <section class="card">
        <h2>{t("Clubs to join")}</h2>
        {data.clubs.length ? (
          <ul class="listing">
            {data.clubs.map(({ name, about, admission, size }) => (
              <li key={name}>
                <div>
                  <a href={paths.club(name)}>{name}</a>
                  <span>
                    {countMembers(size)}
                    {about && " · "}
                    <bdi>{about}</bdi>
                  </span>
                </div>
                <span class={admission === "open" ? "tag good" : "tag"}>{ADMISSIONS[admission]}</span>
              </li>
            ))}
          </ul>
        ) : (
          <p class="muted">
            {page > 1
              ? t("The list ends before this page.")
              : t("None yet. A club has a room, its own tournaments, a calendar and a table for the season.")}
          </p>
        )}
        <Pager page={page} more={data.more} onTurn={(to) => go(`${paths.clubs}?page=${to}`)} />
      </section>
      {founding && <Founding onClose={() => setFounding(false)} />}
    </div>
  );
}
