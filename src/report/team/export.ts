import { fileFault, UserError } from "../../platform/errors.ts";
import { readText, writeAtomic } from "../../platform/files.ts";
import { memoized } from "../../platform/memoized.ts";
import { realPath } from "../../platform/project.ts";
import { ownerOf } from "../../rulebook/checks-file.ts";
import { instructionFiles, loadRulebook } from "../../rulebook/load.ts";
import type { Rulebook } from "../../rulebook/rule.ts";
import { countSessions } from "../count-sessions.ts";
import type { HeldRule, Window } from "../counted.ts";
import { gather, type SessionChoice } from "../gather.ts";
import { heldRule } from "../held-rules.ts";
import { notCovered } from "../not-covered.ts";
import { encode } from "./encode.ts";
import { EXPORT_KIND } from "./format.ts";

export interface Exported {
  export: string;
  session_count: number;
  /** The ids of the rules whose words and counts it holds. */
  rules: string[];
  not_covered: string[];
  warnings: string[];
}

/** Older history does not say whose a rule is, but its path does. */
const isProjects = (rule: HeldRule): boolean => !(rule.personal ?? ownerOf(rule) === "user");

/** A sentence that the user has too is cited from their file. It is still the project's, and is cited from there. */
function asProjects({ cwd, all, rulesOf }: SessionChoice): (rule: HeldRule) => HeldRule | undefined {
  const files = all && !rulesOf ? [] : instructionFiles({ cwd }).files.filter((file) => ownerOf(file) === "project");
  const projectsIn = (book: Rulebook): HeldRule[] => book.rules.map(heldRule).filter(isProjects);
  const cited = files.length > 0 ? projectsIn(loadRulebook({ cwd })) : [];
  // Where the user's words took a built-in's id, the project's sentence is counted under an id of its own.
  const twins = projectsIn(loadRulebook({ cwd, files })).filter(
    ({ id, text, checks }) => !cited.some((other) => other.id !== id && other.text === text && other.checks === checks),
  );
  return memoized((rule) => {
    if (isProjects(rule)) return rule;
    const twin = twins.find(({ id }) => id === rule.id);
    return twin && { ...rule, text: twin.text, path: twin.path, line: twin.line, personal: false };
  });
}

/** Refuses another kind of file, so that a slip such as `--export CLAUDE.md` destroys nothing. */
function exportPath(name: string): string {
  const text = readText(name, Infinity);
  if (text?.trim() && !text.slice(0, 200).includes(`"${EXPORT_KIND}"`))
    throw new UserError(`${name} exists, and is not an export`, "Give --export another name");
  return realPath(name);
}

export async function exportCounts(
  file: string,
  request: SessionChoice & Window & { name?: string },
): Promise<Exported> {
  const path = exportPath(file);
  const gathered = await gather(request);
  const cited = asProjects(request);
  const shared = (rules: HeldRule[]): HeldRule[] => rules.flatMap((rule) => cited(rule) ?? []);
  const { sessions, lineages, todays } = countSessions(gathered.sessions, request, cited);
  const isCounted = (rule: HeldRule): boolean => rule.coded || lineages.has(rule.id);
  const counts = encode({
    name: request.name,
    exported: new Date().toISOString(),
    sessions,
    todays: todays.map(({ time, standing, gone }) => ({
      time,
      standing: shared(standing)
        .filter(isCounted)
        .map((rule) => ({ ...rule, guard: undefined })),
      gone: shared(gone),
    })),
  });
  try {
    writeAtomic(path, `${JSON.stringify(counts)}\n`);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${fileFault(error)}`, "Give --export another path");
  }
  const mixed =
    todays.length > 1 ? [`The export holds the rules of ${todays.length} projects, which --from takes for one`] : [];
  return {
    export: path,
    session_count: sessions.length,
    rules: [...new Set(counts.rules.map(({ id }) => id))],
    not_covered: notCovered(gathered, request, []),
    warnings: [...gathered.warnings, ...mixed],
  };
}
