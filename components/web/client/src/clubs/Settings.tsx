/** What a leader sets: the link that invites, the way in, the description, and the club's end. */

import { useState } from "preact/hooks";
import { inquire } from "../hall/commands";
import { useLoaded } from "../hall/loading";
import { t, tc } from "../language/text";
import { go, paths } from "../route";
import { sharedOrigin } from "../site";
import { Confirm } from "../ui/Confirm";
import { CopyField } from "../ui/CopyField";
import { Dialog } from "../ui/Dialog";
import type { Fields } from "../ui/form";
import { RequestForm } from "../ui/RequestForm";
import { ADMISSIONS, change, type Summary } from "./club";

function Link({ name }: { name: string }) {
  const [renewals, setRenewals] = useState(0);
  const { data, fault } = useLoaded(`${name} ${renewals}`, () => inquire<{ code: string }>(`club link ${name}`));
  const renew = () => change(`club link ${name} renew`).then(() => setRenewals(renewals + 1));
  return (
    <>
      {data ? (
        <CopyField
          label={t("Whoever has this link can join")}
          link={`${sharedOrigin}${paths.club(name)}#${data.code}`}
        />
      ) : (
        <p class="muted">{fault || t("Loading…")}</p>
      )}
      <Confirm question={t("The old link will stop working.")} yes={t("Yes, renew")} onConfirm={renew}>
        {t("Renew the link")}
      </Confirm>
    </>
  );
}

export function Settings({ club: { name, about, admission }, onClose }: { club: Summary; onClose(): void }) {
  async function save(field: Fields) {
    if (field("about") !== (about ?? "")) await inquire(`club describe ${name} ${field("about")}`);
    if (await change(`club admission ${name} ${field("admission")}`)) onClose();
  }
  const close = () => change(`club close ${name} confirm`).then((done) => done && go(paths.clubs));
  return (
    <Dialog title={t("Invite and manage")} onClose={onClose}>
      <Link name={name} />
      <hr />
      <RequestForm action={t("Save")} send={save}>
        <label>
          {t("Who may join")}
          <select name="admission">
            {Object.entries(ADMISSIONS).map(([value, label]) => (
              <option key={value} value={value} selected={value === admission}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <label>
          {t("Description")}
          <input name="about" defaultValue={about ?? ""} maxLength={400} autocomplete="off" />
        </label>
      </RequestForm>
      <hr />
      <Confirm
        class="danger"
        question={t("It loses its members for good, and its tournaments are cancelled.")}
        yes={tc("a club", "Yes, close it")}
        onConfirm={close}
      >
        {t("Close the club")}
      </Confirm>
    </Dialog>
  );
}
