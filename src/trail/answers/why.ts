import type { Trail } from "../open.ts";
import { cite, type SessionCitation } from "./cite.ts";
import { findDecisions } from "./decisions.ts";
import { type Story, storyOf } from "./story.ts";
import { type Target, targetOf } from "./target.ts";
import { type BlamedLine, whyLine } from "./why-line.ts";

/** More are read than shown, since the best passage may be in a session that the index ranks lower. */
const READ_FOR_TEXT = 20;
const MAX_RELATED = 3;

export interface WhyAnswer {
  read_as: Target["type"];
  line?: BlamedLine;
  /** Empty where there is no evidence. */
  sessions: Story[];
  /** How many more there are than the limit. */
  more: number;
  /** Where there is no evidence: sessions that share a word or the file. */
  closest: SessionCitation[];
}

export async function why(trail: Trail, question: string, limit: number): Promise<WhyAnswer> {
  const target = await targetOf(trail, question);
  const answer = { read_as: target.type, more: 0, closest: [] };
  if (target.type === "line") {
    const found = await whyLine(trail, target.file, target.line);
    const related = found.sessions.length > 0 ? [] : trail.entries.filter(({ files }) => files.includes(target.file));
    return { ...answer, ...found, closest: related.slice(0, MAX_RELATED).map(cite) };
  }
  if (target.type === "text") {
    const { found, unread, closest } = await findDecisions(trail, target.text, Math.max(limit, READ_FOR_TEXT));
    const sessions = found
      .slice(0, limit)
      .map(({ entry, history, link, focus }) => storyOf(entry, history, link, focus));
    return { ...answer, sessions, more: found.length - sessions.length + unread, closest };
  }
  if (target.type === "session") {
    const histories = await trail.read([target.entry]);
    return { ...answer, sessions: [...histories].map(([entry, history]) => storyOf(entry, history)) };
  }
  const isMeant = (file: string): boolean => target.recorded.has(file);
  const entries = trail.entries.filter(({ files }) => files.some(isMeant));
  const sessions = [...(await trail.read(entries.slice(0, limit)))].map(([entry, history]) => {
    const changes = history.record.changes?.filter(({ file }) => isMeant(file)) ?? [];
    return storyOf(entry, history, `changed ${entry.files.filter(isMeant).join(", ")}`, { changes });
  });
  return { ...answer, sessions, more: Math.max(0, entries.length - limit) };
}
