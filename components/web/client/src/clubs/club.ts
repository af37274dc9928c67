/** What the hall says about clubs, and how a page loads and changes it. */

import { useRef } from "preact/hooks";
import { command } from "../hall/commands";
import { changes, refresh } from "../hall/listings";
import { fetchJson, type Loaded, useLoaded } from "../hall/loading";
import { t, tn } from "../language/text";

export type Admission = "open" | "approval" | "link";
export type Role = "leader" | "member" | "applicant" | "removed";

export const ADMISSIONS: Record<Admission, string> = {
  open: t("Open to all"),
  approval: t("By approval"),
  link: t("By link only"),
};

export const countMembers = (size: number) => tn("{count} member", "{count} members", size);

export interface Summary {
  name: string;
  about: string | null;
  admission: Admission;
  size: number;
  season: number;
  closed_at: number | null;
}

export interface Person {
  jid: string;
  role: Role;
}

export interface Club extends Summary {
  members: Person[];
  more: boolean;
}

/** The notice `club`, which adds the user's own place in it. */
export interface OwnView extends Club {
  role: Role | null;
  can: ("join" | "leave" | "lead" | "appoint")[];
  room: string | null;
}

/** Sends a command that changes a club, and loads the page's lists again. Resolves to whether it was done. */
export async function change(words: string): Promise<boolean> {
  const done = await command(words);
  refresh();
  return done;
}

/** Loads what `key` names: again after a `change` or any news, and when `version` is another. It stays shown meanwhile. */
export function useCurrent<Data>(key: string | null, load: () => Promise<Data>, version = ""): Loaded<Data> {
  const loaded = useLoaded(key && `${key} ${changes.value} ${version}`, load);
  const shown = useRef<{ key: string | null; loaded: Loaded<Data> } | null>(null);
  if (loaded.data || loaded.fault || shown.current?.key !== key) shown.current = { key, loaded };
  return shown.current.loaded;
}

/** As `useCurrent`, for a public address under `/clubs`. */
export const usePublic = <Data>(path: string, version?: string) =>
  useCurrent(path, () => fetchJson<Data>(`/clubs${path}`), version);
