/** The address in the browser's bar, and the pages that it can name. */

import { computed, signal } from "@preact/signals";

export const here = signal(new URL(location.href));

/** The page of a long list that the address asks for. */
export const pageNumber = computed(() => Number(here.value.searchParams.get("page") ?? 1));

type Place =
  | { page: "lobby" | "leaderboards" | "rules" | "admin" | "unknown" }
  | { page: "join" | "reset" | "account" }
  | { page: "tournaments" | "clubs" }
  | { page: "club"; name: string }
  | { page: "table" | "tournament" | "evening"; id: string }
  | { page: "game"; table: string; number: number }
  | { page: "player"; jid: string };

/** What a path names. The web service has the same routes, in page.py. */
export function placeOf(path: string): Place {
  if (path === "/") return { page: "lobby" };
  if (path === paths.leaderboards) return { page: "leaderboards" };
  if (path === paths.admin()) return { page: "admin" };
  if (path === paths.rules) return { page: "rules" };
  if (path === paths.join) return { page: "join" };
  if (path === paths.reset) return { page: "reset" };
  if (path === paths.account) return { page: "account" };
  const [, id] = path.toLowerCase().match(/^\/tables\/([a-z0-9]+)$/) ?? [];
  if (id) return { page: "table", id };
  if (path === paths.tournaments) return { page: "tournaments" };
  const [, tournament] = path.toLowerCase().match(/^\/tournaments\/([a-z0-9]+)$/) ?? [];
  if (tournament) return { page: "tournament", id: tournament };
  if (path === paths.clubs) return { page: "clubs" };
  const [, name] = path.toLowerCase().match(/^\/clubs\/([a-z0-9-]+)$/) ?? [];
  if (name) return { page: "club", name };
  const [, table, number] = path.toLowerCase().match(/^\/games\/([a-z0-9]+)(?:\/(\d{1,9}))?$/) ?? [];
  if (table) return { page: "game", table, number: Number(number) || 1 };
  const [, evening] = path.toLowerCase().match(/^\/evenings\/([a-z0-9]+)$/) ?? [];
  if (evening) return { page: "evening", id: evening };
  const [, jid] = path.match(/^\/players\/([^/]+)\/profile$/) ?? [];
  try {
    return jid ? { page: "player", jid: decodeURIComponent(jid).toLowerCase() } : { page: "unknown" };
  } catch {
    return { page: "unknown" }; // A broken % escape.
  }
}

export const paths = {
  table: (id: string) => `/tables/${id}`,
  game: (id: string, number?: number) => `/games/${id}${number ? `/${number}` : ""}`,
  /** Without a number, that of the table's latest game. */
  review: (id: string, number?: number) => `/games/${id}${number ? `/${number}?` : "?last&"}review`,
  evening: (id: string, hand?: number) => `/evenings/${id}${hand ? `?hand=${hand}` : ""}`,
  player: (jid: string) => `/players/${encodeURIComponent(jid).replace("%40", "@")}/profile`,
  tournaments: "/tournaments",
  tournament: (id: string) => `/tournaments/${id}`,
  clubs: "/clubs",
  club: (name: string) => `/clubs/${name}`,
  leaderboards: "/leaderboards",
  rules: "/rules",
  join: "/join",
  reset: "/reset",
  account: "/account",
  fairPlay: (who: string) => `/admin?tab=fair-play&who=${encodeURIComponent(who)}`,
  admin: (tab?: string) => (tab ? `/admin?tab=${tab}` : "/admin"),
};

/** Whether the page is one that signs the user in by itself, after making an account or setting a password. */
export const isOnALink = computed(() => [paths.join, paths.reset].includes(here.value.pathname));

export function go(path: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  here.value = new URL(location.href);
}

/** Follows the page's own links without a reload, which would drop the connection. */
export function followLinks(): void {
  addEventListener("popstate", () => {
    here.value = new URL(location.href);
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const plain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (plain && link?.origin === location.origin && !link.hasAttribute("download") && !link.target && !link.hash) {
      event.preventDefault();
      go(link.href);
    }
  });
}
