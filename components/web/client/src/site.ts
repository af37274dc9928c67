/** The hall's settings and installed games, which the web service writes into the page. */

export interface InstalledGame {
  name: string;
  example: string;
  suffix: string | null;
}

interface Site {
  domain: string;
  guests: string;
  /** The XMPP server's WebSocket. If null, it is looked up at the domain (XEP-0156). */
  websocket: string | null;
  version: string;
  games: InstalledGame[];
}

export const site: Site = JSON.parse(document.body.dataset.site ?? "");

export const installed = (name: string) => site.games.find((game) => game.name === name);
