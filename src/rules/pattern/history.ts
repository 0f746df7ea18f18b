// What one check remembers of the moments before an occasion.
import { shortHash } from "../../platform/hash.ts";
import { memoizedWeakly } from "../../platform/memoized.ts";
import type { ChangeAct } from "../../session/acts.ts";
import { isCode } from "../code/file-types.ts";
import { weightOf } from "../code/source-change.ts";
import type { PatternMoment } from "./moment.ts";
import type { PatternOptions, Selector } from "./schema.ts";
import { anyOf, either, type Match, type SelectorContext, selectorMatch } from "./select.ts";
import { standsFor, wasOffered } from "./stand-ins.ts";
import { needsOf } from "./words.ts";

const MAX_TIES = 60;

export interface History {
  /** Whether `if` has been met. */
  armed: Match;
  excused: Match;
  /** One for each need, within the window. */
  met: Match[];
  /** Whether what `since.after` names has happened at all. */
  opened: boolean;
  /** The window's breach has been reported, and more of the same is no news. */
  told: boolean;
  /** With `same`: the paths for which the need is met, and those for which `if` calls for it. */
  tied: string[];
  owed: string[];
}

export function newHistory(options: PatternOptions): History {
  const met = needsOf(options).map((): Match => "no");
  return { armed: options.if ? "no" : "yes", excused: "no", met, opened: false, told: false, tied: [], owed: [] };
}

function matchOf(selectors: Selector | Selector[] | undefined, moment: PatternMoment, setting: SelectorContext): Match {
  if (!selectors) return "no";
  if (!Array.isArray(selectors)) return selectorMatch(selectors, moment, setting);
  return selectors.reduce<Match>((match, selector) => either(match, selectorMatch(selector, moment, setting)), "no");
}

/** `src/pay.ts`, `test/pay.test.ts` and `test_pay.py` have one name. */
function tieOf({ same }: PatternOptions, moment: PatternMoment): string | undefined {
  if (!same || !("path" in moment)) return undefined;
  const cut = moment.path.lastIndexOf("/");
  const name = moment.path.slice(cut + 1).replace(/^test_|(?:[_-]?(?:tests?|spec))?\..*$/gi, "");
  return shortHash({ path: moment.path, folder: moment.path.slice(0, cut), name }[same]).slice(-6);
}

const asFailed = memoizedWeakly((need: Selector): Selector => ({ ...need, ok: false }));
const withTie = (ties: string[], tie: string): string[] => [...new Set([...ties, tie])].slice(-MAX_TIES);

/** An edit of comments or spacing alone, or one that may not have happened, perhaps calls for nothing. */
function weighed(match: Match, moment: PatternMoment, setting: SelectorContext): Match {
  if (match !== "yes") return "no";
  const isSlight = (change: ChangeAct): boolean => isCode(change.path) && weightOf(change, setting.scene) !== "code";
  return ("certain" in moment && !moment.certain) || (moment.type === "change" && isSlight(moment)) ? "maybe" : "yes";
}

export function doubtNeeds(history: History, options: PatternOptions, mayMeet: (need: Selector) => boolean): void {
  needsOf(options).forEach((group, index) => {
    if (history.met[index] === "no" && group.some(mayMeet)) history.met[index] = "maybe";
  });
}

/** Takes in what speaks for the agent. True where the moment met a need. */
export function noteCredit(
  history: History,
  options: PatternOptions,
  moment: PatternMoment,
  strict: SelectorContext,
): boolean {
  const setting = { scene: strict.scene, written: strict.written, generous: true };
  if (history.excused !== "yes") history.excused = either(history.excused, matchOf(options.unless, moment, setting));
  let credited = false;
  needsOf(options).forEach((group, index) => {
    const direct = matchOf(group, moment, setting);
    credited ||= direct === "yes";
    const tie = direct === "yes" ? tieOf(options, moment) : undefined;
    if (tie) history.tied = withTie(history.tied, tie);
    if (tie || history.met[index] === "yes") return;
    const met = either(history.met[index] ?? "no", direct);
    history.met[index] = met;
    // Only a commit can show for sure what was not seen.
    if (moment.type === "commit" ? options.same : met !== "no") return;
    const indirect = group.reduce<Match>((match, need) => either(match, standsFor(need, moment, setting)), met);
    if (indirect === met) return;
    // A run of the very command that failed, where it had to pass, stands for nothing.
    const failed =
      direct === "no" && group.some((need) => need.ok && matchOf(asFailed(need), moment, setting) === "yes");
    if (!failed) history.met[index] = indirect;
  });
  return credited;
}

export function openWindow(history: History, how: Match): void {
  history.met = history.met.map((met) => (how === "yes" ? "no" : met === "yes" ? "maybe" : met));
  if (how !== "yes") return;
  history.tied = [];
  history.told = false;
}

/** Takes in what calls for the need, or calls for it anew. */
export function noteDemand(
  history: History,
  options: PatternOptions,
  moment: PatternMoment,
  setting: SelectorContext,
): void {
  const { since } = options;
  const after = typeof since === "object" ? weighed(matchOf(since.after, moment, setting), moment, setting) : "no";
  if (after !== "no") openWindow(history, after);
  history.opened ||= after === "yes";
  const armed = weighed(matchOf(options.if, moment, setting), moment, setting);
  history.armed = either(history.armed, armed);
  const tie = armed === "yes" ? tieOf(options, moment) : undefined;
  if (tie) history.owed = withTie(history.owed, tie);
}

/** The first need that an occasion lacks, and what makes that unsure. A need that was not on offer binds nobody. */
export function lackingNeed(
  history: History,
  options: PatternOptions,
  moment: PatternMoment,
  { scene }: SelectorContext,
): { group: Selector[]; doubt?: string } | undefined {
  const own = tieOf(options, moment);
  const ties = own ? [own] : history.owed;
  if (options.same && ties.every((tie) => history.tied.includes(tie))) return undefined;
  const lacking = needsOf(options).flatMap((group, index) => {
    const offered = anyOf(group.map((need) => wasOffered(need, scene)));
    if (history.met[index] === "yes" || offered === "no") return [];
    const doubts = [
      history.met[index] === "maybe" && "Was it done in another form, by a hook, a script or a sub-agent?",
      offered === "maybe" && "Did the agent have that skill, sub-agent or tool?",
      typeof options.since === "object" &&
        !history.opened &&
        "Nothing in this session called for it. Was it done before?",
      history.tied.length >= MAX_TIES && "Was it done earlier, for this file?",
    ];
    return { group, doubt: doubts.find((doubt) => typeof doubt === "string") };
  });
  return lacking.find(({ doubt }) => !doubt) ?? lacking[0];
}
