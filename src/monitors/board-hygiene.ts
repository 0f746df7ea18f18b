import * as z from "zod/mini";
import { counted } from "../platform/text.ts";
import { BOARD_ITEMS, boardItemsSchema, fieldValue, isNamed, itemOnBoard } from "./board.ts";
import { MINUTE, type Monitor, type MonitorScene, type Nudge, type Observed, SECOND } from "./monitor.ts";
import { pageSchema, pageSelection, timeSchema } from "./pages.ts";
import { type Ref, type Role, refId } from "./tracking/items.ts";
import { issueInBranch } from "./tracking/references.ts";

const MAX_ISSUES = 10;

/** The issues that the session works on, by the strongest sign that there is. */
function workedIssues(scene: MonitorScene): Ref[] {
  const inRole = (role: Role): Ref[] => scene.tracked.filter((item) => item.role === role);
  const number = issueInBranch(scene.branch() ?? "");
  const repository = number ? scene.repository() : undefined;
  const claimed = [...inRole("claimed"), ...(number && repository ? [{ ...repository, number }] : [])];
  if (claimed.length > 0) return claimed.slice(-MAX_ISSUES);

  // To label an issue that one has just filed is not to work on it.
  const filed = new Set(inRole("filed").map(refId));
  const others = (role: Role): Ref[] => inRole(role).filter((ref) => !filed.has(refId(ref)));
  const [edited, viewed] = [others("edited"), others("viewed")];
  // A session that goes through several issues is sorting them. One that reads one and then changes files is at work.
  if (edited.length > 0) return edited.length === 1 ? edited : [];
  return viewed.length === 1 && scene.uncommitted() ? viewed : [];
}

/** People give the reason and then set the status as often as the other way round. */
const EXPLAINED_WITHIN_MS = 5 * MINUTE;

const PULL = "{ ... on PullRequest { state } }";
const SELECTION = `state stateReason closedAt ${BOARD_ITEMS}
  comments(last: 1) { nodes { createdAt } }
  timelineItems(first: 100, itemTypes: [CONNECTED_EVENT, CROSS_REFERENCED_EVENT]) ${pageSelection(`
    ... on ConnectedEvent { source ${PULL} subject ${PULL} }
    ... on CrossReferencedEvent { source ${PULL} }`)}`;

const linked = z.optional(z.object({ state: z.optional(z.string()) }));
const schema = z.object({
  state: z.enum(["OPEN", "CLOSED"]),
  stateReason: z.nullable(z.string()),
  closedAt: z.nullable(timeSchema),
  projectItems: boardItemsSchema,
  comments: z.object({ nodes: z.nullable(z.array(z.nullable(z.object({ createdAt: timeSchema })))) }),
  timelineItems: pageSchema(z.object({ source: linked, subject: linked })),
});
type Issue = z.output<typeof schema>;

function surelyHasNoPull({ timelineItems }: Issue): boolean {
  const states = timelineItems.nodes.flatMap(({ source, subject }) => [source?.state, subject?.state]);
  return timelineItems.complete && !states.includes("OPEN") && !states.includes("MERGED");
}

function assess({ node: issue, whole }: Observed<Issue>, { now, config }: MonitorScene): Nudge[] {
  const { board, monitors } = config;
  const item = itemOnBoard(issue.projectItems, board);
  const status = fieldValue(item, board.statusField);
  if (!item || (!status && !(whole && item.fieldValues.complete))) return [];
  const since = status?.updatedAt ?? 0;
  const is = (name: keyof typeof board.statuses): boolean => isNamed(status?.name ?? "", board.statuses[name]);
  const settled = now - Math.max(since, issue.closedAt ?? 0) >= monitors.settleSeconds * SECOND;
  const nudge = (key: string, fact: string, step: string): Nudge[] => [{ key: `${key} ${since}`, fact, step }];

  if (issue.state === "CLOSED") {
    const dropped = issue.stateReason === "NOT_PLANNED" || issue.stateReason === "DUPLICATE";
    if (is("done") || dropped || !settled) return [];
    return nudge(
      `closed ${issue.closedAt}`,
      "is closed but not Done on the board",
      "set the closed issue's status to Done",
    );
  }
  if (is("todo")) {
    return nudge(
      "todo",
      "is still Todo on the board",
      "set the issue's status to In Progress if you are working on it",
    );
  }
  if (!settled) return [];
  if (is("done")) {
    return nudge(
      "done",
      "is Done on the board but still open",
      "tell the user, who decides whether the issue is finished",
    );
  }
  if (is("inReview") && whole && surelyHasNoPull(issue)) {
    return nudge("in-review", "is In Review with no pull request", "tell the user that there is nothing to review yet");
  }
  const commentedAt = issue.comments.nodes?.[0]?.createdAt ?? 0;
  if (is("blocked") && whole && commentedAt < since - EXPLAINED_WITHIN_MS) {
    return nudge(
      "blocked",
      "is Blocked with no comment since",
      "tell the user what blocks it, so that the issue can say so",
    );
  }
  return [];
}

function staleWork(scene: MonitorScene): Nudge[] {
  const onAnIssue = issueInBranch(scene.branch() ?? "") !== undefined || workedIssues(scene).length > 0;
  const work = onAnIssue ? scene.uncommitted() : undefined;
  const idleMinutes = work ? (scene.now - work.touchedAt) / MINUTE : 0;
  if (!work || idleMinutes < scene.config.monitors.staleMinutes) return [];
  return [
    {
      key: `uncommitted ${work.touchedAt}`,
      fact: `uncommitted work in ${counted(work.fileCount, "file")} has been untouched for ${counted(Math.floor(idleMinutes), "minute")}`,
      step: "tell the user about the uncommitted work, and leave the decision to them",
    },
  ];
}

export const boardHygiene: Monitor<Issue> = {
  name: "board-hygiene",
  field: "issue",
  whenEmpty: "neither the branch name nor the session's calls name an issue that it works on",
  board: "required",
  watches: workedIssues,
  selection: () => SELECTION,
  schema,
  assess,
  assessLocally: staleWork,
};
