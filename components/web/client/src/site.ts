/** The hall's settings and installed games, which the web service writes into the page. */

export interface InstalledGame {
  name: string;
  example: string;
  suffix: string | null;
  /** Whether it is played with chips. */
  chips: boolean;
  /** If three or more can play it, the numbers of players that it takes, and its usual one. */
  players?: number[];
  usualPlayers?: number | null;
}

export type Right = "enter" | "play" | "talk";

/** What the club says about its hall. Each is plain text, and empty if it is not set. */
interface Hall {
  name: string;
  welcome: string;
  rules: string;
  contact: string;
  /** The path of its logo. */
  logo: string | null;
}

interface Site {
  domain: string;
  guests: string;
  /** Where others find the hall, if its settings say. */
  url: string | null;
  /** The XMPP server's WebSocket. If null, it is looked up at the domain (XEP-0156). */
  websocket: string | null;
  hall: Hall;
  guestsMay: Right[];
  /** Who may make an account here. */
  signup: "invitation" | "open" | "off";
  /** Null if the hall keeps no accounts. `shortest` is a password's, and `server` is where a chat client connects. */
  members: { shortest: number; server: { host: string; port: number } | null } | null;
  /** The code of the language for those who ask for none that the hall has. */
  language: string;
  /** Each is named in itself. */
  languages: { code: string; name: string }[];
  version: string;
  games: InstalledGame[];
}

export const site: Site = JSON.parse(document.body.dataset.site ?? "");

export const hallName = site.hall.name || "Tablehall";

export const installed = (name: string) => site.games.find((game) => game.name === name);

/** Whether the page has come in the clear from a hall whose own WebSocket is on its loopback, as under `up --lan`. */
export const onLocalNetwork = !isSecureContext && Boolean(site.websocket?.startsWith("ws:"));

const onOwnMachine = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
/** The origin for a link that someone else is to open. A loopback address would lead them to their own machine. */
export const sharedOrigin = onOwnMachine && site.url ? new URL(site.url).origin : location.origin;
