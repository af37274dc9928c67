/** A link in a field, with a button that copies it. */

import { useRef } from "preact/hooks";
import { tell } from "../hall/news";
import { t } from "../language/text";

export function CopyField({ label, link }: { label: string; link: string }) {
  const field = useRef<HTMLInputElement>(null);
  async function copy() {
    if (field.current && (await copied(field.current))) tell(t("The link is copied."));
    else tell(t("This browser will not copy it. Select the link, and copy it yourself."), true);
  }
  return (
    <div class="row">
      <label class="grow">
        {label}
        <input ref={field} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" class="end" onClick={copy}>
        {t("Copy")}
      </button>
    </div>
  );
}

async function copied(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // On plain HTTP there is no `clipboard`. Safari on iOS selects only by a range.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}
