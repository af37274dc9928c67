/** What the hall says about clubs, and how a page loads and changes it. */

import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { command } from "../hall/commands";
import { refresh } from "../hall/listings";
import { fetchJson, type Loaded, useLoaded } from "../pages/archive";

export type Admission = "open" | "approval" | "link";
export type Role = "leader" | "member" | "applicant" | "removed";

export const ADMISSIONS: Record<Admission, string> = {
  open: "Open to all",
  approval: "By approval",
  link: "By link only",
};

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
  can: ("join" | "leave" | "lead")[];
  room: string | null;
}

const changes = signal(0);

/** Sends a command that changes a club, and loads the page's lists again. Resolves to whether it was done. */
export async function change(words: string): Promise<boolean> {
  const done = await command(words);
  changes.value += 1;
  refresh();
  return done;
}

/** Loads a public address under `/clubs`. It does so again after a `change`, and when `version` is another. */
export function usePublic<Data>(path: string, version: unknown = ""): Loaded<Data> {
  const loaded = useLoaded(`${path} ${changes.value} ${version}`, () => fetchJson<Data>(`/clubs${path}`));
  const shown = useRef<{ path: string; loaded: Loaded<Data> } | null>(null);
  if (loaded.data || loaded.fault || shown.current?.path !== path) shown.current = { path, loaded };
  return shown.current.loaded;
}
