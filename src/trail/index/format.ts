import { asObject, parseJson } from "../../platform/json.ts";
import type { LoggedCommit } from "../git/read.ts";

/** What searching needs of one session. */
export interface IndexEntry {
  id: string;
  /** The record's file name, or empty where only commits tell of it. */
  name: string;
  source: string;
  start: number;
  end: number;
  title: string;
  status: string;
  rounds: number;
  /** Each distinct ` critic:verdict `, between spaces. */
  verdicts: string;
  files: string[];
  /** The first seven digits of each commit, or `?`, between spaces. */
  commits: string;
  /** The sessions that it names, between spaces. */
  cites: string;
  stems: string;
  /** The record's size and change time when it was read. */
  stamp: string;
}

export interface Index {
  v: 1;
  /** The code that filled it. */
  build: string;
  /** Newest first. */
  sessions: IndexEntry[];
  unreadable: { name: string; stamp: string; why: string }[];
  /** Where the branches stood when `commits` was read. */
  history: string;
  /** The commits whose message holds a block, by session. */
  commits: [sessionId: string, commits: LoggedCommit[]][];
}

/**
 * The index is one line of JSON, and must have the stated length: a cut or an edit shows without a slow check.
 * It is kept to ASCII, since one other character makes Node decode and parse all of it the slow way.
 */
export function formatIndex(index: Index): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const body = JSON.stringify(index)
    .slice(1)
    .replace(/[\x80-\uffff]/g, escaped);
  return `{"length":${body.length},${body}`;
}

/** Undefined where the text is no index of this build. A schema's check of every field would outlast the query. */
export function parseIndex(text: string, build: string): Index | undefined {
  const fields = asObject(parseJson(text));
  const isWhole = fields.length === text.length - text.indexOf(",") - 1;
  const lists = [fields.sessions, fields.unreadable, fields.commits];
  const isIndex = isWhole && fields.v === 1 && fields.build === build && lists.every(Array.isArray);
  return isIndex ? (fields as unknown as Index) : undefined;
}
