/** The hall's OMEMO fingerprint, for people to compare with their chat client's, or to scan. */

import { useArchive } from "../hall/loading";
import { t } from "../language/text";

interface HallKey {
  fingerprint: string;
  /** The `xmpp:` link by which a client marks the key as verified. */
  link: string;
  /** That link as a QR code. */
  code: string;
}

export function Fingerprint() {
  const key = useArchive<HallKey | null>("fingerprint").data;
  if (!key) return null;
  return (
    <details class="fingerprint">
      <summary>{t("Fingerprint for encrypted play")}</summary>
      <div class="card">
        <img src={key.code} alt={t("QR code of the hall’s fingerprint")} />
        <div>
          <p>{t("Your chat client should show this OMEMO fingerprint for the hall. You can also scan the code.")}</p>
          <code>{key.fingerprint}</code>
          <a href={key.link}>{t("Verify it in your chat client")}</a>
        </div>
      </div>
    </details>
  );
}
