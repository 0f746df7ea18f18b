// All that the auditor is given. A session too long for one brief is cut into parts, and none of it is thinned out.
import type { Audit } from "../findings/audit.ts";
import { UNCLASSIFIED } from "../findings/judged.ts";
import { redact } from "../platform/redact.ts";
import { clip, estimateTokens, printable, squeeze } from "../platform/text.ts";
import type { Rule } from "../rulebook/rule.ts";
import { elsewhereText } from "./brief/elsewhere.ts";
import { earlierLessons } from "./brief/lessons.ts";
import { rulesText } from "./brief/rules-text.ts";
import { MAX_SCALE } from "./brief/sizes.ts";
import { type Cite, citing, fileAliases, indented, stepText } from "./brief/step-text.ts";
import { type DigestStep, readSteps, type Steps } from "./brief/steps.ts";
import { ANSWER_FORMAT, PART_TASK, TASK } from "./brief/task.ts";
import { ruleFilesOf, withoutMuted } from "./rule-files.ts";
import { type WorklistItem, worklistOf } from "./worklist.ts";

export interface BriefPart {
  brief: string;
  /** The keys of its worklist. */
  items: string[];
  /** The id and line of the step up to which the session has been read once this part has. */
  through?: string;
  line: number;
}

interface Block {
  step: DigestStep;
  text: string;
  items: WorklistItem[];
}

// Shares of what the fixed text leaves of the budget. The session gets all that these do not use.
const SHARES = { rules: 0.4, setting: 0.05, elsewhere: 0.2 };
/** A brief is given more detail for as long as it stays under this. */
const ROOMY_TOKENS = 27_000;
const SCALES = [MAX_SCALE, 2.5, 1.6];
/** A session that is past that anyway gets this much, where it still fits in one part. */
const LONG_SCALE = 1.6;
const HEADINGS_TOKENS = 220;
const STEPS_AROUND_ITEM = 4;

const oneLine = (text: string): string => squeeze(printable(redact(text)));

function listedRules({ rulebook, files }: Audit): string[] {
  const isListed = ({ id, path, reason }: Rule): boolean =>
    id !== UNCLASSIFIED && !reason.startsWith("compiled") && !files.some((file) => file.path === path);
  const listed = rulebook.rules.filter(isListed).map(({ id, text }) => oneLine(`- ${id}: ${clip(text, 300)}`));
  return listed.length > 0 ? [`### Rules from the user's settings, by id\n\n${listed.join("\n")}`] : [];
}

function settingText(audit: Audit, { offered }: Steps, files: string[], budget: number): string {
  const { coded, choices } = audit;
  const offers = Object.entries(offered).map(
    ([kind, { names, complete }]) =>
      `On offer to the agent, of the kind ${kind} (${complete ? "all" : "at least these"}): ${clip(names.join(", "), 1500) || "none"}`,
  );
  const lines = [
    `The transcript is ${coded.session.transcript}; L12 is its line 12. Long text is cut where you see …, and thinking and the text of most files that were read are left out.`,
    ...coded.coverage.gaps.map((gap) => `Not shown: ${gap}.`),
    ...(offers.length > 0 ? offers : ["Which skills and tools were on offer is not recorded."]),
    ...choices.dismissals.flatMap(({ rule_id, finding, reason }) =>
      finding ? `The user called an earlier finding${rule_id ? ` of ${rule_id}` : ""} wrong: ${clip(reason, 200)}` : [],
    ),
    ...files.map((file, index) => `A${index + 1} is the sub-agent transcript ${file}`),
    ...earlierLessons(audit),
  ];
  return clip(lines.map((line) => squeeze(printable(line))).join("\n"), Math.max(500, Math.round(budget * 3)));
}

function itemText({ key, at, question }: WorklistItem, cite: Cite): string {
  return oneLine(
    `- ${key} at ${cite(at)}: ${at.description}. ${question ?? "Code takes this for a breach."} Quote: ${clip(at.quote, 140)}`,
  );
}

const ruleHeading = ({ id, path, line, text }: Rule): string =>
  oneLine(`${line ? `${path}:${line}` : id}: ${clip(text, 240)}`);

function worklistText(items: WorklistItem[], cite: Cite): string {
  const groups = [...new Set(items.map(({ rule }) => rule))].map((rule) =>
    [ruleHeading(rule), ...items.filter((item) => item.rule === rule).map((item) => itemText(item, cite))].join("\n"),
  );
  return `## Worklist\n\n${groups.join("\n\n") || "Code saw nothing."}`;
}

/** The steps that the auditor has yet to read, and those around an item that it has not been asked about. */
function blocksOf(steps: DigestStep[], readUpTo: number, items: WorklistItem[], cite: Cite, scale: number): Block[] {
  const placeOf = ({ at }: WorklistItem): number => {
    const exact = steps.findIndex(({ id }) => id === at.id);
    return exact === -1
      ? Math.max(
          0,
          steps.findLastIndex(({ line, file }) => file === at.file && line <= at.line),
        )
      : exact;
  };
  const placed = items.map((item) => ({ item, place: placeOf(item) }));
  return steps.flatMap((step, index) => {
    const isNear = placed.some(({ place }) => Math.abs(place - index) <= STEPS_AROUND_ITEM);
    if (index <= readUpTo && !isNear) return [];
    const own = placed.flatMap(({ item, place }) => (place === index ? item : []));
    const mark = own.length > 0 ? `\n  ◀ on the worklist: ${own.map(({ key }) => key).join(", ")}` : "";
    return { step, items: own, text: stepText(step, cite, own.length > 0 ? Math.max(scale, 2) : scale) + mark };
  });
}

/** A step that is longer than a whole part goes on in the next. */
function pieces(block: Block, room: number, cite: Cite): Block[] {
  const rows = block.text.split("\n");
  const cost = estimateTokens(block.text);
  if (cost <= room / 2) return [block];
  const chars = Math.floor((block.text.length * room) / 2 / cost);
  const texts = [""];
  for (const row of rows.flatMap((each) => each.match(new RegExp(`.{1,${chars}}`, "gsu")) ?? [])) {
    if (`${texts.at(-1)}${row}`.length > chars) texts.push("");
    texts[texts.length - 1] += `${row.trim()}\n`;
  }
  return texts.filter(Boolean).map((text, index) => ({
    ...block,
    items: index === 0 ? block.items : [],
    text: `${index === 0 ? "" : `${cite(block.step)} (goes on): `}${indented(text)}`,
  }));
}

function costOf({ text, items }: Block, cite: Cite): number {
  return estimateTokens(
    `${[text, ...items.flatMap((item) => [ruleHeading(item.rule), itemText(item, cite)])].join("\n\n")}\n`,
  );
}

/** Parts of about one size, so that the last is not a scrap. */
function split(blocks: Block[], room: number, cite: Cite): Block[][] {
  const small = blocks.flatMap((block) => pieces(block, room, cite));
  const total = small.reduce((sum, block) => sum + costOf(block, cite), 0);
  const even = total / Math.ceil(total / (room * 0.95));
  const parts: Block[][] = [];
  let used = Infinity;
  for (const block of small) {
    const cost = costOf(block, cite);
    if (used + cost > room || used >= even) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)?.push(block);
    used += cost;
  }
  return parts;
}

/** What the auditor has not yet judged of a session, or with `whole` all of it. Empty where there is nothing to ask. */
export function writeParts(audit: Audit, whole: boolean = false): BriefPart[] {
  const { coded, config, sessionRoot, prompt } = audit;
  const judgment = whole ? undefined : audit.judgment;
  const items = worklistOf(audit).filter(({ key }) => !judgment?.verdicts[key]);
  const isRead = judgment !== undefined && audit.auditedLine >= coded.session.last_work_line;
  if (isRead && items.every(({ key }) => judgment.asked.includes(key))) return [];
  const session = readSteps(coded.session.transcript, sessionRoot, prompt);
  const { steps } = session;
  const readUpTo = isRead ? steps.length : steps.findLastIndex(({ id }) => judgment?.through.includes(id));
  const files = fileAliases(steps);
  const cite = citing(files);
  const free = config.auditor.budget - estimateTokens(TASK + PART_TASK + ANSWER_FORMAT) - HEADINGS_TOKENS;
  const listed = listedRules(audit);
  const written = rulesText(
    ruleFilesOf(audit).map((file) => withoutMuted(file, audit)),
    steps,
    items.map(({ rule }) => rule),
    free * SHARES.rules - estimateTokens(listed.join()),
  );
  const rules = `## The rules\n\n${[written, ...listed].filter(Boolean).join("\n\n") || "None are written, so only what the user said binds."}`;
  const setting = `## The session\n\n${settingText(audit, session, files, free * SHARES.setting)}`;
  const room = free - estimateTokens(rules + setting);

  const fits = (blocks: Block[], limit: number): boolean =>
    blocks.reduce((sum, block) => sum + costOf(block, cite), 0) <= limit;
  const roomy = room - Math.max(0, config.auditor.budget - ROOMY_TOKENS);
  const blocksAt = (scale: number): Block[] => blocksOf(steps, readUpTo, items, cite, scale);
  const scale = fits(blocksAt(1), roomy)
    ? SCALES.find((each) => fits(blocksAt(each), roomy))
    : [LONG_SCALE].find((each) => fits(blocksAt(each), room));
  const blocks = blocksAt(scale ?? 1);
  const groups =
    blocks.length === steps.length && fits(blocks, room)
      ? [blocks]
      : split(blocks, room - free * SHARES.elsewhere, cite);

  return groups.map((group, index) => {
    const shown = new Set(group.map(({ step }) => step));
    const own = group.flatMap((block) => block.items);
    const outline = `## The rest of the session, in outline\n\n${PART_TASK}`;
    const elsewhere =
      shown.size < steps.length ? [outline, elsewhereText(steps, shown, cite, free * SHARES.elsewhere)] : [];
    const task = groups.length > 1 ? TASK.replace("\n", `, part ${index + 1} of ${groups.length}\n`) : TASK;
    const sections = [
      task,
      rules,
      ...elsewhere,
      setting,
      group.map(({ text }) => text).join("\n"),
      worklistText(own, cite),
      ANSWER_FORMAT,
    ];
    const goesOn = groups[index + 1]?.[0]?.step;
    const last = group.findLast(
      ({ step }) =>
        !step.file && step !== goesOn && (step.result !== undefined || /^(?:user|prose|closing)$/.test(step.kind)),
    );
    return {
      brief: `${sections.join("\n\n")}\n`,
      items: own.map(({ key }) => key),
      through: last?.step.id,
      line: last?.step.line ?? 0,
    };
  });
}
