// Between counted sessions and an export's numbered lists.

import { memoized } from "../../platform/memoized.ts";
import { timeOf } from "../../platform/time.ts";
import type { CountedSession, CountedWork, HeldRule, RulesToday } from "../counted.ts";
import { damaged, EXPORT_KIND, type Export, type WorkRow } from "./format.ts";

export interface ExportedCounts {
  name?: string;
  exported: string;
  sessions: CountedSession[];
  todays: RulesToday[];
}

const PLAIN_MODEL = /^[A-Za-z][\w.:@[\]-]{0,63}$/;
const PLAIN_TOOL = /^[A-Za-z]+(?:_[a-z]+){0,2}$/;

/** A gateway's or a cloud's prefix can name an account. */
function modelName(model: string): string {
  const name = model.slice(model.lastIndexOf("/") + 1);
  return PLAIN_MODEL.test(name) ? name : "other";
}

/** Which servers someone has installed is their own affair. */
function toolName(tool: string): string {
  return PLAIN_TOOL.test(tool) ? tool : tool.includes("__") ? "MCP tools" : "other";
}

function numbering<T>(): { list: T[]; of(value: T): number } {
  const list: T[] = [];
  return { list, of: memoized((value: T) => list.push(value) - 1) };
}

export function encode({ name, exported, sessions, todays }: ExportedCounts): Export {
  const [days, models, tools] = [numbering<string>(), numbering<string>(), numbering<string>()];
  const [rules, lists] = [numbering<HeldRule>(), numbering<HeldRule[]>()];
  const rowOf = (work: CountedWork): WorkRow => [
    work.key,
    days.of(work.day),
    models.of(modelName(work.model)),
    Number(work.compacted),
    work.leads,
    work.tools.flatMap(({ tool, calls, failed }) => [tools.of(toolName(tool)), calls, failed]),
    work.rules.flatMap(({ rule, applied, broken }) => [rules.of(rule), applied, broken]),
  ];
  const rows = sessions.map((session) => {
    const { key, started, basis, pruned, uncoded, gaps } = session;
    const numbered = {
      days: session.days.map(days.of),
      list: lists.of(session.rules),
      works: session.works.map(rowOf),
    };
    return {
      key,
      started,
      basis,
      pruned,
      uncoded,
      gaps,
      audited: session.audited && (session.audited[0] ?? ""),
      ...numbered,
    };
  });
  return {
    v: 1,
    kind: EXPORT_KIND,
    exported,
    name,
    rules: rules.list,
    lists: lists.list.map((list) => list.map(rules.of)),
    todays: todays.map(({ standing, gone }) => ({ standing: standing.map(rules.of), gone: gone.map(rules.of) })),
    days: days.list,
    models: models.list,
    tools: tools.list,
    sessions: rows,
  };
}

function triples<T>(numbers: number[], make: (a: number, b: number, c: number) => T): T[] {
  const made: T[] = [];
  for (let at = 0; at < numbers.length; at += 3)
    made.push(make(numbers[at] ?? 0, numbers[at + 1] ?? 0, numbers[at + 2] ?? 0));
  return made;
}

/** `shared` gives the one list that stands for every equal one. */
export function decode(file: Export, path: string, shared: (rules: HeldRule[]) => HeldRule[]): ExportedCounts {
  const entry = <T>(list: T[], index: number): T => {
    const found = list[index];
    if (found === undefined) throw damaged(path, "a number stands for nothing in its lists");
    return found;
  };
  const rulesAt = (indexes: number[]): HeldRule[] => shared(indexes.map((index) => entry(file.rules, index)));
  const lists = file.lists.map((indexes) => {
    const rules = rulesAt(indexes);
    return { rules, byNumber: new Map(indexes.map((index, at) => [index, rules[at]])) };
  });
  const sessions = file.sessions.map(
    ({ key, started, basis, pruned, uncoded, gaps, audited, days, list, works }): CountedSession => {
      const { rules, byNumber } = entry(lists, list);
      const workOf = ([key, day, model, compacted, leads, tools, counts]: WorkRow): CountedWork => ({
        key,
        day: entry(file.days, day),
        model: entry(file.models, model),
        compacted: compacted > 0,
        leads,
        tools: triples(tools, (tool, calls, failed) => ({ tool: entry(file.tools, tool), calls, failed })),
        rules: triples(counts, (index, applied, broken) => {
          const rule = byNumber.get(index);
          if (!rule || broken > applied) throw damaged(path, "a rule's counts cannot be right");
          return { rule, applied, broken };
        }),
      });
      return {
        key,
        started,
        basis,
        pruned,
        uncoded,
        gaps,
        audited: audited === undefined ? undefined : [audited],
        days: days.map((day) => entry(file.days, day)),
        rules,
        works: works.map(workOf),
      };
    },
  );
  const time = timeOf(file.exported) / 1000;
  const todays = file.todays.map(({ standing, gone }) => ({ time, standing: rulesAt(standing), gone: rulesAt(gone) }));
  return { name: file.name, exported: file.exported, sessions, todays };
}
