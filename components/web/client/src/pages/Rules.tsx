/** The club's rules and contact, as plain text in the lines that it wrote. */

import { t } from "../language/text";
import { site } from "../site";
import { useTitle } from "../ui/title";

export function Rules() {
  const { rules, contact } = site.hall;
  useTitle(t("Rules"));
  return (
    <div class="page stack">
      <h1>{t("Rules")}</h1>
      <p class="card written" dir="auto">
        {rules || t("This hall has written no rules of its own.")}
      </p>
      {contact && (
        <section class="card">
          <h2>{t("Contact")}</h2>
          <p class="written" dir="auto">
            {contact}
          </p>
        </section>
      )}
    </div>
  );
}
