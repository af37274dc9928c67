/** The way to another language. It needs no reading: a globe leads to each language under its own name. */

import { useState } from "preact/hooks";
import { site } from "../site";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Press } from "../ui/Press";
import { chooseLanguage } from "./account";
import { language } from "./catalogue";
import { t } from "./text";

/** With `named`, the present language's name stands beside the globe. */
export function LanguageSwitch({ named = false }) {
  const [open, setOpen] = useState(false);
  if (site.languages.length < 2) return null;
  return (
    <>
      <button type="button" class="quiet language" title={t("Language")} onClick={() => setOpen(true)}>
        <Icon path="M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0H3m9-9c5 5 5 13 0 18-5-5-5-13 0-18" />
        {named && site.languages.find(({ code }) => code === language)?.name}
      </button>
      {open && (
        <Dialog title={t("Language")} onClose={() => setOpen(false)}>
          <div class="stack">
            {site.languages.map(({ code, name }) => (
              <Press
                key={code}
                lang={code}
                class={code === language ? "primary" : undefined}
                aria-current={code === language}
                onPress={() => chooseLanguage(code)}
              >
                {name}
              </Press>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
