/** The data of the notice `fair-play`. */

export interface Figures {
  accuracy: number | null;
  agreement: number | null;
}

export interface ComparedRow extends Figures {
  of: "account" | "peers" | "yardstick";
  title: string;
  games: number;
}

export interface WeighedGame extends Figures {
  table: string;
  number: number;
  title: string;
  ended_at: number;
  opponent: string | null;
  score: number;
}

export interface Section {
  key: string;
  title: string;
  marked: boolean;
  findings: { note: string; marked: boolean; jid?: string }[];
  /** Only a section about an engine has these. */
  rows?: ComparedRow[];
  games?: WeighedGame[];
  waiting?: number;
}

export interface Evidence {
  jid: string;
  bot: boolean;
  marks: string[];
  sections: Section[];
  caution: string;
  blind_spots: string;
  more: boolean;
}
