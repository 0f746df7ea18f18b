import * as z from "zod/mini";
import { BOARD_ITEMS, boardItemsSchema, fieldValue, hasBoard, isNamed, itemOnBoard } from "./board.ts";
import { MINUTE, type Monitor, type MonitorScene, type Nudge, type Observed } from "./monitor.ts";
import { pageSchema, pageSelection, timeSchema } from "./pages.ts";

/** What may stand before a label's name, as in `type: bug` and `kind/bug`. */
const KIND_PREFIX = /^\W*(?:type|kind|category|[tc])\W+/i;

/** The usual severity labels: `severity: high`, `sev2`, `S1`, `P0`, `priority/low`, `critical`. */
const SEVERITY_LABEL =
  /^\W*(?:(?:severity|sev|priority|prio)(?:[\W_]+\w|\d)|[sp][0-5]\b|(?:blocker|critical|major|minor|trivial|high|medium|low)(?:[\W_](?:severity|priority))?\W*$)/i;

/** These have the form of a severity and say that there is none yet. */
const UNDECIDED_LABEL = /\b(?:needs?|needed|missing|unknown|none|tbd|untriaged|triage)\b/i;

/** How the audit marks the issues that it files. They wait for the user's judgement, not the agent's. */
const AUDIT_MARKS = { titleOpening: "[rule:", label: "authoring-gap" };

const named = z.object({ name: z.string() });
const schema = z.object({
  state: z.enum(["OPEN", "CLOSED"]),
  title: z.string(),
  createdAt: timeSchema,
  issueType: z.nullish(named),
  labels: pageSchema(named),
  projectItems: z.optional(boardItemsSchema),
});
type Issue = z.output<typeof schema>;

/** The board is left out where there is none, since to ask for it takes a further token scope. */
function selection({ config }: MonitorScene, missingFields: ReadonlySet<string>): string {
  return `state title createdAt labels(first: 100) ${pageSelection("name")}
    ${missingFields.has("issueType") ? "" : "issueType { name }"}
    ${hasBoard(config.board) ? BOARD_ITEMS : ""}`;
}

function mayHaveSeverityOnBoard({ projectItems }: Issue, { config }: MonitorScene): boolean {
  if (!projectItems) return false;
  const item = itemOnBoard(projectItems, config.board);
  if (!item) return !projectItems.complete;
  return fieldValue(item, config.board.severityField) !== undefined || !item.fieldValues.complete;
}

function assess({ node: issue, whole }: Observed<Issue>, scene: MonitorScene): Nudge[] {
  const { triage, monitors } = scene.config;
  const labels = issue.labels.nodes.map(({ name }) => name);
  const marksBug = (name: string): boolean =>
    isNamed(name, triage.bugLabels) || isNamed(name.replace(KIND_PREFIX, ""), triage.bugLabels);
  const givesSeverity = (name: string): boolean =>
    isNamed(name, triage.severityLabels) || (SEVERITY_LABEL.test(name) && !UNDECIDED_LABEL.test(name));

  if (issue.state !== "OPEN" || !whole || !issue.labels.complete) return [];
  if (scene.now - issue.createdAt < monitors.graceMinutes * MINUTE) return [];
  if (issue.title.startsWith(AUDIT_MARKS.titleOpening) || isNamed(AUDIT_MARKS.label, labels)) return [];
  if (!labels.some(marksBug) && !(issue.issueType && marksBug(issue.issueType.name))) return [];
  if (labels.some(givesSeverity) || mayHaveSeverityOnBoard(issue, scene)) return [];
  const step = "give each such bug a severity, as a label or on the board, or ask the user for one";
  return [{ key: "no-severity", fact: "is a bug with no severity", step }];
}

export const bugTriage: Monitor<Issue> = {
  name: "bug-triage",
  field: "issue",
  whenEmpty: "this session has filed no issue",
  board: "optional",
  watches: ({ tracked }) => tracked.filter(({ role }) => role === "filed"),
  selection,
  schema,
  assess,
};
