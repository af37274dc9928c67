/** A component whose script is loaded when it is first shown, which keeps the first load small. */

import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { tell } from "../hall/news";
import { t } from "../language/text";
import { Placeholder } from "./Placeholder";

const FAULT = t("This part of the site could not be loaded. Reload the page to try again.");

/** A `page` says that it is loading, and anything else shows nothing meanwhile. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>, { page = false } = {}) {
  const [loaded, fault] = [signal<ComponentType<Props> | null>(null), signal("")];
  async function fetchScript() {
    try {
      loaded.value = await load();
    } catch {
      fault.value = FAULT;
      if (!page) tell(FAULT, true);
    }
  }
  return (props: Props) => {
    useEffect(() => void (loaded.peek() || fetchScript()), []);
    const Loaded = loaded.value;
    if (Loaded) return <Loaded {...props} />;
    return page ? <Placeholder fault={fault.value} /> : null;
  };
}
