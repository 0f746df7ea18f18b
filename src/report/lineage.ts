// Follows each rule through rewording and moving. Its id comes from its words, so the id alone cannot do that.
import { ownerOf } from "../rulebook/checks-file.ts";
import { likeness, wordingOf } from "../rulebook/likeness.ts";
import type { HeldRule, RulesToday } from "./counted.ts";

/** One rule, under every id that it has had. */
export interface Lineage {
  ids: string[];
  /** As it stands today, or as it last stood. */
  latest: HeldRule;
  /** When a report last found it standing. */
  foundAt?: number;
  deleted: boolean;
  /** The wordings that only the auditor can judge, and that it found broken. */
  judged: HeldRule[];
  /** Whether several projects have a rule with this id. */
  shared: boolean;
}

interface Strand {
  ids: string[];
  wordings: Map<string, { rule: HeldRule; first: number; last: number }>;
  /** The lists of rules that had it. Two rules of one list are not versions of each other. */
  lists: Set<HeldRule[]>;
  projects: Set<string>;
  /** Whether any session had it. */
  had: boolean;
  judged: HeldRule[];
}

const meet = <T>(a: Set<T>, b: Set<T>): boolean => [...a].some((each) => b.has(each));
const firstSeen = ({ wordings }: Strand): number => Math.min(...[...wordings.values()].map(({ first }) => first));

function likenessOf(a: Strand, b: Strand): number {
  const rules = ({ wordings }: Strand): HeldRule[] => [...wordings.values()].map(({ rule }) => rule);
  return Math.max(...rules(a).flatMap((one) => rules(b).map((other) => likeness(one, other))));
}

/** Is shown every list of rules, then ties their ids together. */
export class Lineages {
  private readonly strands = new Map<string, Strand>();
  private readonly spans = new Map<HeldRule[], { first: number; last: number; projects: Set<string> }>();
  private readonly todays: RulesToday[] = [];

  seeSession(rules: HeldRule[], started: number, project: string = ""): void {
    const span = this.spans.get(rules) ?? { first: started, last: started, projects: new Set() };
    span.first = Math.min(span.first, started);
    span.last = Math.max(span.last, started);
    span.projects.add(project);
    this.spans.set(rules, span);
  }

  seeToday(today: RulesToday, project: string = ""): void {
    this.todays.push(today);
    for (const rule of today.standing) this.note(rule, today.time, today.time, project).lists.add(today.standing);
  }

  /** By id. A rule that no session had is left out. */
  byId(): Map<string, Lineage> {
    for (const [rules, { first, last, projects }] of this.spans) {
      for (const rule of rules) {
        for (const project of projects) {
          const strand = this.note(rule, rule.assumed ? Infinity : first, last, project);
          strand.had = true;
          if (rule.judged) strand.judged.push(rule);
          // A check that only gives leads may be a later wording's, tied to this one's passage.
          if ((rule.coded || rule.judged) && !rule.dropped) strand.lists.add(rules);
        }
      }
    }
    this.join();
    const lineages = [...new Set(this.strands.values())].filter(({ had }) => had).map((each) => this.lineageOf(each));
    return new Map(lineages.flatMap((lineage) => lineage.ids.map((id) => [id, lineage])));
  }

  private note(rule: HeldRule, first: number, last: number, project: string): Strand {
    const empty = { ids: [rule.id], wordings: new Map(), lists: new Set<HeldRule[]>(), projects: new Set<string>() };
    const strand = this.strands.get(rule.id) ?? { ...empty, had: false, judged: [] };
    this.strands.set(rule.id, strand);
    strand.projects.add(ownerOf(rule) === "user" ? "~" : project);
    const key = `${rule.id} ${wordingOf(rule)}`;
    const known = strand.wordings.get(key) ?? { rule, first, last };
    strand.wordings.set(key, {
      rule: last >= known.last ? rule : known.rule,
      first: Math.min(first, known.first),
      last: Math.max(last, known.last),
    });
    return strand;
  }

  /** The closest matches go first, and a join rules out every other that would put two rules of one list together. */
  private join(): void {
    const strands = [...this.strands].sort(([a], [b]) => (a < b ? -1 : 1));
    const mayMove = ({ projects }: Strand): boolean => projects.has("~");
    const pairs = strands.flatMap(([id, a], index) =>
      strands.slice(0, index).flatMap(([otherId, b]) => {
        if (!(a.had || b.had) || !(meet(a.projects, b.projects) || mayMove(a) || mayMove(b))) return [];
        const score = meet(a.lists, b.lists) ? 0 : likenessOf(a, b);
        return score > 0 ? { ids: [id, otherId], score, apart: Math.abs(firstSeen(a) - firstSeen(b)) } : [];
      }),
    );
    for (const { ids } of pairs.sort((a, b) => b.score - a.score || a.apart - b.apart)) {
      const [a, b] = ids.map((id) => this.strands.get(id));
      if (!a || !b || a === b || meet(a.lists, b.lists)) continue;
      const joined = {
        ids: [...a.ids, ...b.ids],
        wordings: new Map([...a.wordings, ...b.wordings]),
        lists: new Set([...a.lists, ...b.lists]),
        projects: new Set([...a.projects, ...b.projects]),
        had: true,
        judged: [...a.judged, ...b.judged],
      };
      for (const id of joined.ids) this.strands.set(id, joined);
    }
  }

  private lineageOf({ ids, wordings, projects, judged }: Strand): Lineage {
    const isOurs = ({ id }: HeldRule): boolean => ids.includes(id);
    const knowing = this.todays.filter(({ standing, gone }) => standing.some(isOurs) || gone.some(isOurs));
    const newest = Math.max(...knowing.map(({ time }) => time));
    const found = knowing.flatMap(({ time, standing }) => standing.filter(isOurs).map((rule) => ({ rule, time })));
    // A machine that has not pulled yet may be the last to export, so the youngest wording wins.
    const born = ({ rule }: { rule: HeldRule }): number => wordings.get(`${rule.id} ${wordingOf(rule)}`)?.first ?? 0;
    const [today] = found.sort((a, b) => born(b) - born(a) || b.time - a.time);
    const last = [...wordings.values()].reduce((a, b) =>
      b.last > a.last || (b.last === a.last && a.rule.dropped) ? b : a,
    );
    const deleted = knowing.length > 0 && !found.some(({ time }) => time === newest);
    return {
      ids,
      latest: (today ?? last).rule,
      foundAt: deleted ? undefined : today?.time,
      deleted,
      judged,
      shared: [...projects].filter((project) => project !== "~").length > 1,
    };
  }
}
