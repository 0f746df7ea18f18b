import { basename } from "node:path";
import { UserError } from "../../platform/errors.ts";
import { otherProjects } from "../../platform/known-projects.ts";
import { nearest } from "../../platform/nearest.ts";
import { findProject } from "../../platform/project.ts";
import type { EventType, LedgerEvent, TimeWindow } from "../event.ts";
import { scanLedger } from "../read.ts";
import { type GapDecision, readDecisions, remember } from "./memory.ts";
import { wordsOf } from "./words.ts";

export const MIN_SESSIONS = 2;
const MIN_PROJECTS_FOR_REGISTRY = 2;

export interface Gap {
  key: string;
  label: string;
  count: number;
  sessions: number;
  projects: string[];
  event_types: readonly EventType[];
  first_seen: string;
  last_seen: string;
  route: GapDecision["route"];
  status: "recommended" | "below-threshold" | GapDecision["status"];
  /** Where it was filed. */
  ref?: string;
}

interface ProjectEvidence {
  root: string;
  observations: LedgerEvent[];
  decisions: GapDecision[];
}

/** `Release notes` and `release-note` are one gap. Order stays: `CSV to JSON` is not `JSON to CSV`. */
function gapKey(label: string): string {
  return [...wordsOf(label).keys()].join("-") || label.trim().toLowerCase();
}

/** A gap is filed once for each route, and stays dismissed until it is observed again. */
function standingDecision(
  gap: Pick<Gap, "key" | "route" | "last_seen">,
  decisions: GapDecision[],
): GapDecision | undefined {
  const own = decisions.filter(({ key }) => key === gap.key);
  return (
    own.find(({ status, route }) => status === "filed" && (route === gap.route || route === "registry")) ??
    own.find(({ status, through }) => status === "dismissed" && through >= gap.last_seen)
  );
}

function gapOf(key: string, evidence: ProjectEvidence[], threshold: number): Gap {
  const events = evidence.flatMap(({ observations }) => observations).sort((a, b) => a.ts.localeCompare(b.ts));
  const facts = {
    key,
    label: events[0]?.item_name ?? key,
    count: events.length,
    sessions: new Set(events.map(({ session_id }) => session_id).filter(Boolean)).size,
    projects: evidence.map(({ root }) => basename(root)),
    event_types: [...new Set(events.map(({ event_type }) => event_type))],
    first_seen: events[0]?.ts ?? "",
    last_seen: events.at(-1)?.ts ?? "",
    route: evidence.length >= MIN_PROJECTS_FOR_REGISTRY ? "registry" : "project-docs",
  } as const;
  const decision = standingDecision(
    facts,
    evidence.flatMap(({ decisions }) => decisions),
  );
  const recurs = facts.count >= threshold && facts.sessions >= MIN_SESSIONS;
  return { ...facts, status: decision?.status ?? (recurs ? "recommended" : "below-threshold"), ref: decision?.ref };
}

function observationsIn(root: string, window: TimeWindow): Map<string, LedgerEvent[]> {
  const byKey = new Map<string, LedgerEvent[]>();
  scanLedger(root, window, (event) => {
    if (event.event_type === "invocation") return;
    const key = gapKey(event.item_name);
    const events = byKey.get(key) ?? [];
    events.push(event);
    byKey.set(key, events);
  });
  return byKey;
}

/** The gaps observed in the project that holds `cwd`, each weighed with what other projects saw of it. */
export function analyzeGaps(cwd: string, threshold: number, window: TimeWindow = {}): Gap[] {
  const projects = [findProject(cwd).root, ...otherProjects(cwd)].map((root) => ({
    root,
    seen: observationsIn(root, window),
  }));
  return [...(projects[0]?.seen.keys() ?? [])]
    .map((key) => {
      const evidence = projects.flatMap(({ root, seen }) => {
        const observations = seen.get(key);
        return observations ? [{ root, observations, decisions: readDecisions(root) }] : [];
      });
      return gapOf(key, evidence, threshold);
    })
    .sort((a, b) => b.count - a.count);
}

/** Keeps the gap with this label out of the recommendations until it is observed again. */
export async function dismissGap(label: string, gaps: Gap[], cwd: string): Promise<Gap> {
  const gap = gaps.find(({ key }) => key === gapKey(label) || key === label);
  if (!gap) {
    const meant = nearest(
      label,
      gaps.map((known) => known.label),
    );
    const nextStep = meant ? `Did you mean "${meant}"?` : "`session-audit gaps observe` records one";
    throw new UserError(`No gap "${label}" was observed in this project`, nextStep);
  }
  await remember(cwd, { key: gap.key, status: "dismissed", through: gap.last_seen, route: gap.route });
  return { ...gap, status: "dismissed" };
}
