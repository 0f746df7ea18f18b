// Asks each adviser, and keeps the few items that matter most.
import { UserError } from "../platform/errors.ts";
import { shortHash } from "../platform/hash.ts";
import { type Advice, type Edit, type Item, KINDS, type Opinion, type Proposal } from "./advice.ts";
import type { Grounds } from "./grounds.ts";
import { brokenRules } from "./kinds/breaks.ts";
import { repeatedCorrections } from "./kinds/corrections.ts";
import { compileNotes } from "./kinds/notes.ts";
import { rejectedChecks } from "./kinds/recompile.ts";
import { idleSections } from "./kinds/sections.ts";
import { staleNames } from "./kinds/stale.ts";
import { overlap, patchOf } from "./patch.ts";

const MAX_ITEMS = 7;
const ID_CHARS = 5;

type Adviser = (grounds: Grounds) => Opinion;

const FROM_COUNTS_AND_FILES: Adviser[] = [brokenRules, compileNotes, staleNames];
const FROM_SESSIONS: Adviser[] = [rejectedChecks, repeatedCorrections, idleSections];
const SETTLE_FIRST = "Another rule conflicts with this one: settle that first.";
const NOT_IN_EXPORTS = "Corrections, dismissals and unused sections: exports hold counts alone.";

const idOf = ({ kind, path, text }: Proposal): string => shortHash(`${kind} ${path} ${text}`).slice(-ID_CHARS);
const byRank = (a: Proposal, b: Proposal): number =>
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.weight - a.weight;

function clash(a: Proposal, b: Proposal): boolean {
  const isSameRule = a.rule_id !== undefined && a.rule_id === b.rule_id;
  return isSameRule || (a.edits ?? []).some((edit) => b.edits?.some((other) => overlap(edit, other)));
}

/** One item for a rule or a line. Each kind has its best on the list before any has a second. */
function ranked(proposals: Proposal[]): Proposal[] {
  const distinct: Proposal[] = [];
  for (const proposal of proposals.toSorted(byRank)) {
    if (!distinct.some((other) => clash(proposal, other))) distinct.push(proposal);
  }
  const placeInKind = (proposal: Proposal): number =>
    distinct.filter(({ kind }) => kind === proposal.kind).indexOf(proposal);
  return distinct.toSorted((a, b) => placeInKind(a) - placeInKind(b));
}

/** A guard would also stop what the other rule allows. */
function withCaution(proposal: Proposal, all: Proposal[]): Proposal {
  const { kind, path, line, evidence } = proposal;
  const conflicts = all.some((other) => other.kind === "conflict" && other.path === path && other.line === line);
  return kind === "guard" && conflicts ? { ...proposal, evidence: [...evidence, SETTLE_FIRST] } : proposal;
}

function opinionOn(grounds: Grounds): Required<Opinion> {
  const isTeam = grounds.report.export_count !== undefined;
  const opinions = [...FROM_COUNTS_AND_FILES, ...(isTeam ? [] : FROM_SESSIONS)].map((adviser) => adviser(grounds));
  const proposals = opinions.flatMap((opinion) => opinion.proposals);
  return {
    proposals: ranked(
      proposals.map((each) => ({ ...withCaution(each, proposals), edits: inCopiesToo(each.edits ?? [], grounds) })),
    ),
    unsure: [...opinions.flatMap(({ unsure = [] }) => unsure), ...(isTeam ? [NOT_IN_EXPORTS] : [])],
  };
}

/** A file that is a copy of another stays one. */
function inCopiesToo(edits: Edit[], { files }: Grounds): Edit[] {
  return edits.flatMap((edit) => {
    const own = files.find(({ path }) => path === edit.path);
    const folderOf = (path: string): string => path.replace(/[^/]*$/, "");
    const copies = files.filter(({ path, text }) => text === own?.text && folderOf(path) === folderOf(edit.path));
    return own ? copies.map(({ path }) => ({ ...edit, path })) : edit;
  });
}

export function advise(grounds: Grounds): Advice {
  const { root, report, rulebook } = grounds;
  const { proposals, unsure } = opinionOn(grounds);
  const itemOf = (proposal: Proposal): Item => {
    const { edits = [], weight: _weight, ...shown } = proposal;
    return { id: idOf(proposal), ...shown, patch: patchOf(root, edits) };
  };
  return {
    project: root,
    session_count: report.session_count,
    export_count: report.export_count,
    advice: proposals.slice(0, MAX_ITEMS).sort(byRank).map(itemOf),
    left_out: Math.max(0, proposals.length - MAX_ITEMS),
    too_little_evidence: unsure,
    warnings: [...new Set([...report.warnings, ...rulebook.warnings])],
  };
}

/** One patch for the items with these ids. */
export function patchFor(grounds: Grounds, ids: string[]): string {
  const { proposals } = opinionOn(grounds);
  const edits = [...new Set(ids)].flatMap((id) => {
    const proposal = proposals.find((each) => idOf(each) === id);
    if (!proposal) throw new UserError(`No advice has the id ${id}`, "`session-audit advise` lists what holds today");
    const own = proposal.edits ?? [];
    if (!patchOf(grounds.root, own))
      throw new UserError(`${id} has no patch`, proposal.command ?? "Make that edit by hand");
    return own;
  });
  return patchOf(grounds.root, edits) ?? "";
}
