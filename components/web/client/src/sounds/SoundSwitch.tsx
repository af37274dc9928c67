/** The switch for sounds. */

import { t } from "../language/text";
import { audible, switchSound } from "./player";

export function SoundSwitch() {
  const on = audible.value;
  return (
    <button
      type="button"
      role="switch"
      class="quiet sound"
      title={t("Sound")}
      aria-label={t("Sound")}
      aria-checked={on}
      onClick={() => switchSound(!on)}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d="M3 9.5v5h3.5L11 18.5v-13L6.5 9.5z" />
        <path d={on ? "M15 9a4.2 4.2 0 0 1 0 6M18 6a8.5 8.5 0 0 1 0 12" : "M15.5 9.5l5 5m0-5l-5 5"} />
      </svg>
    </button>
  );
}
