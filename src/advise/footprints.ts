// What the latest sessions touched and spoke of. The report's digests keep neither.
import { sessionRootOf } from "../engine/rules-in-force.ts";
import { UserError } from "../platform/errors.ts";
import type { Digest } from "../report/digest.ts";
import { inProject, newScene } from "../rules/scene.ts";
import { actsOf } from "../session/call-acts.ts";
import type { SessionEvent, SessionFacts } from "../session/events.ts";
import { readSession } from "../session/read.ts";
import type { Grounds } from "./grounds.ts";

const MAX_SESSIONS = 60;
const MAX_SAID_CHARS = 1_000_000;

export interface Footprint {
  digest: Digest;
  /** By call, the project's files that it changed. */
  changed: Map<string, string[]>;
  /** Those that it changed or read. */
  touched: Set<string>;
  /** The user's words, the agent's, and its calls, in lower case. */
  said: string;
  /** False where some of its work is out of sight, so that what it lacks shows nothing. */
  whole: boolean;
}

/** `a/b/c.ts` is in `a` and `a/b`. */
export function foldersAbove(path: string): string[] {
  const parts = path.split("/");
  return parts.slice(1).map((_part, index) => parts.slice(0, index + 1).join("/"));
}

function wordsOf(event: SessionEvent): string {
  if (event.type === "prompt" || event.type === "prose") return event.text;
  return event.type === "call" ? `${event.call.tool} ${JSON.stringify(event.call.input)}` : "";
}

function footprintOf(digest: Digest): Footprint {
  const print: Footprint = { digest, changed: new Map(), touched: new Set(), said: "", whole: true };
  const scene = newScene(sessionRootOf(digest.folder ?? ""));
  const facts: SessionFacts = {};
  readSession(digest.transcript, (event) => {
    if (event.type === "facts") Object.assign(facts, event.facts);
    if (print.said.length < MAX_SAID_CHARS) print.said += `${wordsOf(event).toLowerCase()}\n`;
    if (event.type !== "result" || event.outcome !== "ok") return;
    for (const act of actsOf(event.call, { outcome: "ok", output: event.output }, facts)) {
      const path = (act.type === "change" || act.type === "read") && inProject(scene, act.path);
      if (!path) continue;
      print.touched.add(path);
      if (act.type === "change") print.changed.set(act.at.id, [...(print.changed.get(act.at.id) ?? []), path]);
    }
  });
  return { ...print, whole: print.said.length < MAX_SAID_CHARS && !digest.gaps["missing-subagent"] };
}

const read = new WeakMap<Grounds, Footprint[]>();

export function footprintsOf(grounds: Grounds): Footprint[] {
  const latest = grounds.sessions.filter(({ pruned }) => !pruned).slice(-MAX_SESSIONS);
  const prints =
    read.get(grounds) ??
    latest.flatMap(({ digest }) => {
      try {
        return footprintOf(digest);
      } catch (error) {
        // The host prunes transcripts at any time.
        if (error instanceof UserError) return [];
        throw error;
      }
    });
  read.set(grounds, prints);
  return prints;
}
