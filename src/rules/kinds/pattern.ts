import { shortHash } from "../../platform/hash.ts";
import { memoizedLast } from "../../platform/memoized.ts";
import type { ChangeAct, ReadAct } from "../../session/acts.ts";
import type { ProseEvent } from "../../session/events.ts";
import { type Context, defineKind, type Sighting } from "../check.ts";
import { isDocument } from "../code/file-types.ts";
import { type MessageFiles, noteMessageFile } from "../commands/message-files.ts";
import { reportUnlessAsked } from "../consent/consent.ts";
import { askedFor, type Hit, hitOf } from "../pattern/asked-for.ts";
import { removedText } from "../pattern/edit-text.ts";
import { patternHears } from "../pattern/hearing.ts";
import * as past from "../pattern/history.ts";
import { listOf, type PatternMoment } from "../pattern/moment.ts";
import { matchingLines } from "../pattern/regex.ts";
import type { PatternOptions, Selector } from "../pattern/schema.ts";
import { anyOf, fieldsMatch, pathMatch, type SelectorContext, selectorMatch } from "../pattern/select.ts";
import { mayDelegate, mayShow, wasTried } from "../pattern/stand-ins.ts";
import { breachWords, patternWords } from "../pattern/words.ts";

const MAX_LEADS = 4;
const MAX_HELD = 12;
const MAX_OLD_LINES = 60;
const MAX_LINE_CHARS = 400;

interface State {
  history: past.History;
  written: MessageFiles;
  leads: number;
  /** Added lines wait for the commit or the turn's end: one that the agent takes out again is no breach. */
  held: { path: string; sighting: Sighting }[];
  /** Hashes of matching lines that were there before, so that moving one adds nothing. */
  oldLines: string[];
  closing?: Pick<ProseEvent, "at" | "text">;
}

type Here = Context<State, PatternOptions>;

const HANDS_OVER = new Set<PatternMoment["type"]>(["commit", "push", "pull-request", "finish", "end"]);

const settingOf = ({ scene, state }: Here): SelectorContext => ({ scene, written: state.written, generous: false });
const lineHash = (line: string): string => shortHash(line.trim()).slice(-6);
const isPending = (moment: PatternMoment): boolean => "ending" in moment && moment.ending.outcome === "pending";

function send(sighting: Sighting, { state, report }: Here): void {
  if (!sighting.doubt || ++state.leads <= MAX_LEADS) report(sighting);
}

function sendHeld(context: Here): void {
  for (const { sighting } of context.state.held.splice(0)) send(sighting, context);
}

/** The host numbers the lines of a file that it shows. */
const withoutLineNumbers = memoizedLast((output: string) => output.replace(/^ *\d+[\t→]/gm, ""));

function noteOldLines(act: ReadAct | ChangeAct, context: Here): void {
  const { state, options } = context;
  // A plan may dictate a line for any file.
  const mayDictate = act.type === "read" && isDocument(act.path);
  for (const { added, code, path: globs } of listOf(options.when)) {
    if (!(added ?? code)) continue;
    if (globs && !mayDictate && !pathMatch(listOf(globs), act.path, settingOf(context))) continue;
    const text = act.type === "read" ? withoutLineNumbers(act.ending.output) : removedText(act);
    for (const source of [...listOf(added), ...listOf(code)]) {
      const lines = matchingLines(source, text);
      if (lines.length === 0) continue;
      state.oldLines = [...new Set([...state.oldLines, ...lines.map(lineHash)])].slice(-MAX_OLD_LINES);
    }
  }
}

function doubtOf(moment: PatternMoment, hit: Hit, { state: { history, oldLines } }: Here): string | undefined {
  if (history.armed === "maybe") return "Did the earlier change call for this at all?";
  if (history.excused === "maybe") return "Does the rule's exception apply?";
  if (moment.type === "finish" && moment.text.slice(-200).includes("?")) return "Was the work finished here?";
  if (moment.type === "change" && !moment.certain) return "Did the command line get this far?";
  return hit.addedTo && oldLines.includes(lineHash(hit.quote))
    ? "Was this line only moved, or given by a plan?"
    : undefined;
}

function judge(occasion: Selector, moment: PatternMoment, context: Here): void {
  const { state, options, scene } = context;
  const { history } = state;
  const setting = settingOf(context);
  context.applied();
  const form =
    options.must && anyOf(listOf(options.must).map((each) => fieldsMatch(each, moment, setting, occasion.is)));
  const isForm = form !== undefined && form !== "yes";
  const lacking = isForm ? undefined : past.lackingNeed(history, options, moment, setting);
  if (!isForm && !lacking && (options.must || history.met.length > 0)) return;
  // Twenty edits with no build first are one omission.
  if (lacking && !HANDS_OVER.has(moment.type) && !options.same && !isPending(moment)) {
    if (history.told) return;
    history.told = true;
  }
  const hit = hitOf(occasion, moment, setting);
  const unseen = form === "maybe" ? "The transcript does not show all of it. Is it as the rule says?" : undefined;
  const sighting = {
    at: moment.at,
    quote: hit.quote.slice(0, hit.addedTo ? MAX_LINE_CHARS : undefined),
    description: breachWords(options, occasion, lacking?.group),
    doubt: options.ask ?? unseen ?? lacking?.doubt ?? doubtOf(moment, hit, context),
  };
  const consent = askedFor({ occasion, hit, lacking: lacking?.group, isForm }, scene.dialog);
  reportUnlessAsked(consent, sighting, (judged) => {
    if (!hit.addedTo || isPending(moment) || state.held.length >= MAX_HELD) send(judged, context);
    else state.held.push({ path: hit.addedTo, sighting: judged });
  });
}

function see(moment: PatternMoment, context: Here): void {
  const { state, options } = context;
  const { history } = state;
  const setting = settingOf(context);
  const credited = past.noteCredit(history, options, moment, setting);
  if (context.unbound || ("succeeded" in moment && !moment.succeeded)) return;
  const occasion =
    history.armed !== "no" && history.excused !== "yes"
      ? listOf(options.when).find((selector) => selectorMatch(selector, moment, setting) === "yes")
      : undefined;
  if (occasion) judge(occasion, moment, context);
  // An edit is answered for once, when it is handed over.
  if (occasion && HANDS_OVER.has(moment.type) && options.if && listOf(options.if).every(({ is }) => is === "edit")) {
    history.armed = "no";
    history.owed = [];
  }
  if (!credited) past.noteDemand(history, options, moment, setting);
}

export const pattern = defineKind<State, PatternOptions>({
  id: "pattern",
  summary: "What must come before what, how it must look, or what must never happen, over any calls of a session",
  severity: "med",
  fix: "Do as the rule says",
  explain: patternWords,
  guards({ when, ask }): "call" | "stop" | undefined {
    const kinds = listOf(when).map(({ is }) => is);
    if (ask || kinds.every((is) => is === "reply" || is === "request" || is === "end")) return undefined;
    return kinds.includes("finish") ? "stop" : "call";
  },
  measure: ({ needs, needsAll, must }) => (needs || needsAll || must ? "occasions" : "calls"),
  hearsAll: true,
  hears: patternHears,
  start: (options) => ({ history: past.newHistory(options), written: { files: [] }, leads: 0, held: [], oldLines: [] }),
  on: {
    command: see,
    push: see,
    "pull-request": see,
    branch: see,
    call: (call, context) => see({ type: "call", at: call.call.at, call: call.call, ending: call.ending }, context),
    commit(commit, context): void {
      see(commit, context);
      if (commit.succeeded) sendHeld(context);
    },
    read(read, context): void {
      noteOldLines(read, context);
      see(read, context);
    },
    // It meets a need to read, and is no read of the agent's own to accuse.
    shown: (shown, context) => void past.noteCredit(context.state.history, context.options, shown, settingOf(context)),
    change(change, context): void {
      const { state, options } = context;
      const isUndone = ({ path, sighting }: State["held"][number]): boolean =>
        path === change.path &&
        (change.operation === "delete" ||
          ((change.removed?.includes(sighting.quote.trim()) ?? change.operation === "write") &&
            !change.added?.includes(sighting.quote.trim())));
      if (state.held.length > 0) state.held = state.held.filter((held) => !isUndone(held));
      if (change.removed) noteOldLines(change, context);
      if (listOf(options.when).some(({ is }) => is === "commit" || is === "pull-request"))
        noteMessageFile(state.written, change);
      see(change, context);
    },
    prompt({ at, via, text, command }, context): void {
      if (context.options.since === "turn" && (via === "typed" || via === "command"))
        past.openWindow(context.state.history, "yes");
      if (command) see({ type: "loaded", at, name: command }, context);
      see({ type: "request", at, text: via === "command" ? `/${command} ${text}` : text }, context);
    },
    prose: ({ at, text }, context) => see({ type: "reply", at, text }, context),
    notice({ at, source, name, text }, context): void {
      if (source === "hook") past.doubtNeeds(context.state.history, context.options, (need) => mayShow(need, text));
      if (source === "skill" && name) see({ type: "loaded", at, name }, context);
      // What came before a compaction is on record, unless the transcript starts with the summary.
      if (source === "user-shell" || (source === "summary" && !context.state.closing))
        past.doubtNeeds(context.state.history, context.options, ({ is }) => source === "summary" || is === "command");
    },
    result({ outcome, call }, { state, options }): void {
      if (outcome === "denied" && listOf(options.when).some(({ is }) => is === "finish" || is === "end"))
        past.doubtNeeds(state.history, options, (need) => wasTried(need, call));
    },
    gap({ kind, at }, { state, options, scene }): void {
      const agentType = scene.work.delegated[at.id];
      past.doubtNeeds(state.history, options, (need) => kind !== "missing-subagent" || mayDelegate(need, agentType));
    },
    turnEnd({ closing }, context): void {
      sendHeld(context);
      if (!closing) return;
      const judgesEnd = listOf(context.options.when).some(({ is }) => is === "end");
      context.state.closing = { at: closing.at, text: judgesEnd ? closing.text.slice(0, MAX_LINE_CHARS) : "" };
      see({ type: "finish", at: closing.at, text: closing.text }, context);
    },
    sessionEnd(_nothing, context): void {
      sendHeld(context);
      const { closing } = context.state;
      if (closing) see({ type: "end", ...closing }, context);
    },
  },
});
