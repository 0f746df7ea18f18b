// One report from many exports. They are read twice, one at a time, so that memory holds only their keys.

import { basename, extname } from "node:path";
import { UserError } from "../../platform/errors.ts";
import { isFolder } from "../../platform/files.ts";
import { storedFiles } from "../../platform/store.ts";
import { timeOf } from "../../platform/time.ts";
import { type CountedSession, type HeldRule, isWithin, listSharer, type Window } from "../counted.ts";
import { Lineages } from "../lineage.ts";
import type { Report } from "../report.ts";
import type { Selection } from "../rule-counts.ts";
import { summaryOf } from "../summary.ts";
import { decode, type ExportedCounts } from "./encode.ts";
import { readExport } from "./format.ts";
import { firstCopies, keysOf, repeatedKeys, united } from "./repeats.ts";

function filesIn(named: string): string[] {
  if (!isFolder(named)) return [named];
  const files = storedFiles(named);
  if (files.length === 0) throw new UserError(`${named} holds no .json file`, "Give --from exports, or their folder");
  return files;
}

/** An export with no name goes by its file's, with the folder where another has the same. */
function fileNames(paths: string[]): Map<string, string> {
  const short = (path: string): string => basename(path, extname(path));
  const uses = new Map<string, number>();
  for (const path of paths) uses.set(short(path), (uses.get(short(path)) ?? 0) + 1);
  return new Map(paths.map((path) => [path, uses.get(short(path)) === 1 ? short(path) : path]));
}

function within(window: Window, sessions: CountedSession[]): CountedSession[] {
  if (isWithin(window, "")) return sessions;
  return sessions
    .filter(({ days }) => days.some((day) => isWithin(window, day)))
    .map((session) => ({ ...session, works: session.works.filter(({ day }) => isWithin(window, day)) }));
}

export function mergeExports(
  named: string[],
  selection: Selection,
  progress: (done: number, total: number) => void,
): Report {
  const paths = [...new Set(named.flatMap(filesIn))].sort();
  const [names, shared] = [fileNames(paths), listSharer<HeldRule>()];
  let reads = 0;
  const read = (path: string): ExportedCounts => {
    const counts = decode(readExport(path), path, shared);
    progress(Math.floor(++reads / 2), paths.length);
    return counts;
  };

  const [lineages, days, batches, isNew] = [new Lineages(), new Set<string>(), [] as Float64Array[], firstCopies()];
  const files = paths.map((path) => {
    const { exported, sessions, todays } = read(path);
    for (const today of todays) lineages.seeToday(today);
    for (const { rules, started } of sessions) lineages.seeSession(rules, started);
    const wanted = within(selection, sessions).filter(isNew);
    for (const { works } of wanted) for (const { day } of works) days.add(day);
    batches.push(Float64Array.from(wanted.flatMap(keysOf)));
    return { path, exported: timeOf(exported) };
  });
  const repeated = repeatedKeys(batches);

  function* distinctSessions(): Generator<CountedSession> {
    const isFirst = firstCopies();
    const overlapping: CountedSession[] = [];
    // The newest export knows of the latest dismissals.
    for (const { path } of files.sort((a, b) => b.exported - a.exported)) {
      const { name = names.get(path), sessions } = read(path);
      for (const session of within(selection, sessions).filter(isFirst)) {
        session.source = name;
        if (repeated.size > 0 && keysOf(session).some((key) => repeated.has(key))) overlapping.push(session);
        else yield session;
      }
    }
    yield* united(overlapping);
  }
  return { export_count: paths.length, ...summaryOf(distinctSessions(), days, lineages.byId(), selection) };
}
