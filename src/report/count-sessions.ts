// From this machine's digests to plain counts: forks taken once, dismissals taken out, each rule followed.

import { guardAt, guardChanges } from "../config/guard-log.ts";
import { hashNumber } from "../platform/hash.ts";
import { memoized } from "../platform/memoized.ts";
import { findProject } from "../platform/project.ts";
import { timeOf } from "../platform/time.ts";
import { countWork } from "./count-work.ts";
import { type CountedSession, type HeldRule, isWithin, listSharer, type RulesToday, type Window } from "./counted.ts";
import type { Digest } from "./digest.ts";
import { Dismissed } from "./dismissed.ts";
import { distinctWork, type Work } from "./distinct-work.ts";
import { identityOf, oneEach, type Session, type SessionChoice } from "./gather.ts";
import { type Lineage, Lineages } from "./lineage.ts";
import type { Dismissal } from "./report.ts";
import { rulesToday } from "./rules-today.ts";
import { survivingFolder } from "./session-rules.ts";
import { withVerdicts } from "./verdicts.ts";

interface Counted {
  sessions: CountedSession[];
  works: Work[];
  lineages: Map<string, Lineage>;
  todays: RulesToday[];
  dismissals: Dismissal[];
}

interface Held {
  session: Session;
  /** The folder whose choices and present rules apply to it, where that is known. */
  project: string | undefined;
  started: number;
  days: string[];
  rules: HeldRule[];
  works: Work[];
}

/** One entry for each transcript, which has two digests where it was cut. */
function heldSessions(sessions: Session[], works: Work[], scope: SessionChoice): Held[] {
  const [shared, guardsIn] = [listSharer<HeldRule>(), memoized(guardChanges)];
  const parts = new Map(
    sessions.map(({ digest }) => [digest.transcript, { digests: new Set<Digest>(), works: [] as Work[] }]),
  );
  for (const { digest } of sessions) parts.get(digest.transcript)?.digests.add(digest);
  for (const work of works) parts.get(work.session.digest.transcript)?.works.push(work);
  return oneEach(sessions).map((session) => {
    const { digest } = session;
    const own = parts.get(digest.transcript);
    const digests = [...(own?.digests ?? [])];
    const [project, started] = [scope.all ? (scope.rulesOf ?? digest.project) : scope.cwd, timeOf(digest.started) || 0];
    // What a fork adds to its parent's last turn may break a rule that the parent did not have.
    const forks = own?.works.flatMap(({ breaches }) => breaches.map((breach) => breach.session.digest)) ?? [];
    const byId = new Map(
      [...new Set([...forks, ...digests]), digest].flatMap(({ rules }) => rules).map((rule) => [rule.id, rule]),
    );
    const guards = project === undefined ? [] : guardsIn(project);
    const rules = [...byId.values()].map((rule) => ({ ...rule, guard: guardAt(guards, rule.id, started) }));
    const days = [...new Set(digests.flatMap(({ stretches }) => stretches.map(({ day }) => day)))];
    return {
      session,
      project,
      started: Math.floor(started / 1000),
      days,
      rules: shared(rules),
      works: own?.works ?? [],
    };
  });
}

function followRules(
  held: Held[],
  { ruleFiles, preset, enable }: SessionChoice,
  now: number,
): Pick<Counted, "lineages" | "todays"> {
  const lineages = new Lineages();
  const todays: RulesToday[] = [];
  for (const project of new Set(held.map((each) => each.project))) {
    const own = held.filter((each) => each.project === project);
    for (const { rules, started } of own) lineages.seeSession(rules, started, project);
    const folder = project && survivingFolder(project);
    const past = {
      formats: new Set(own.map(({ session }) => session.digest.format)),
      rules: new Set([...new Set(own.map(({ rules }) => rules))].flat()),
    };
    const today = folder && rulesToday(folder, { ruleFiles, preset, enable }, past, now);
    if (!today) continue;
    lineages.seeToday(today, project);
    todays.push(today);
  }
  return { lineages: lineages.byId(), todays };
}

/** `countedAs` may leave a rule out, or cite it otherwise. */
export function countSessions(
  gathered: Session[],
  scope: SessionChoice & Window,
  countedAs: (rule: HeldRule) => HeldRule | undefined,
): Counted {
  const judged = withVerdicts(gathered, scope);
  const works = distinctWork(judged, scope);
  const held = heldSessions(judged, works, scope);
  // Rules are followed through all sessions, so that a row's id does not depend on the days asked for.
  const { lineages, todays } = followRules(held, scope, Date.now());
  const dismissed = new Dismissed((id) => lineages.get(id)?.latest.id ?? id);
  const choicesIn = memoized((project?: string) => {
    const { mutes, takes } = dismissed.in(project && findProject(project).root);
    // The rulebook has left out any other rule that is turned off.
    const isOff = ({ id, judged }: HeldRule): boolean =>
      mutes(id) || (judged !== undefined && todays.some(({ off }) => off?.includes(id)));
    return {
      takes,
      counted: memoized((rules: HeldRule[]) => rules.flatMap((rule) => (!isOff(rule) && countedAs(rule)) || [])),
    };
  });
  choicesIn(scope.cwd);
  const sessions = held
    .filter(({ days }) => isWithin(scope, "") || days.some((day) => isWithin(scope, day)))
    .map(({ session: { digest, pruned, audited }, project, started, days, ...own }): CountedSession => {
      const { takes, counted } = choicesIn(project);
      const rules = counted(own.rules);
      const ruleWith = (id: string): HeldRule | undefined => rules.find((rule) => rule.id === id);
      const { basis, uncoded, gaps } = digest;
      return {
        key: hashNumber(identityOf(digest)),
        started,
        days: days.filter((day) => isWithin(scope, day)),
        basis,
        pruned,
        audited: audited ? (digest.sentences ?? []) : undefined,
        uncoded,
        gaps,
        rules,
        works: own.works.map((work) => countWork(work, { ruleWith, takes })),
      };
    });
  return { sessions, works, lineages, todays, dismissals: dismissed.list };
}
