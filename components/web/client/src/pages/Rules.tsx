/** The club's rules and contact, as plain text in the lines that it wrote. */

import { site } from "../site";
import { useTitle } from "../ui/title";

export function Rules() {
  const { rules, contact } = site.hall;
  useTitle("Rules");
  return (
    <div class="page stack">
      <h1>Rules</h1>
      <p class="card written" dir="auto">
        {rules || "This hall has written no rules of its own."}
      </p>
      {contact && (
        <section class="card">
          <h2>Contact</h2>
          <p class="written" dir="auto">
            {contact}
          </p>
        </section>
      )}
    </div>
  );
}
