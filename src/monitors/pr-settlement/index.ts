import { counted } from "../../platform/text.ts";
import { type Monitor, type MonitorScene, type Nudge, type Observed, SECOND } from "../monitor.ts";
import { type Pull, pullSchema, SELECTION } from "./pull.ts";

const READ_REVIEW = "read the review and tell the user what it asks for";

/** Undefined where the head commit has no checks. */
function checksOf(pull: Pull): string | undefined {
  return pull.commits.nodes?.[0]?.commit.statusCheckRollup?.state;
}

function failedChecks(pull: Pull): Nudge[] {
  if (checksOf(pull) !== "FAILURE" && checksOf(pull) !== "ERROR") return [];
  const step = "read the failing checks and tell the user what broke";
  return [{ key: `checks ${pull.headRefOid}`, fact: "has failing checks", step }];
}

function conflict(pull: Pull): Nudge[] {
  if (pull.mergeable !== "CONFLICTING") return [];
  return [
    { key: `conflict ${pull.headRefOid}`, fact: "conflicts with its base", step: "tell the user about the conflict" },
  ];
}

/** `reviewDecision` alone would not do: it is empty where no review is required. */
function requestedChanges(pull: Pull): Nudge[] {
  const requests = pull.latestOpinionatedReviews.nodes.filter(({ state }) => state === "CHANGES_REQUESTED");
  if (requests.length === 0 && pull.reviewDecision !== "CHANGES_REQUESTED") return [];
  const key = `changes ${pull.headRefOid} ${requests.map(({ id }) => id).sort()}`;
  const answered = requests.length > 0 && requests.every(({ commit }) => commit && commit.oid !== pull.headRefOid);
  if (!answered) return [{ key, fact: "has changes requested", step: READ_REVIEW }];
  const step = "check that the newer work answers the review, and tell the user if it needs another look";
  return [{ key, fact: "still has changes requested on an earlier head", step }];
}

/** GitHub records each of the author's replies in a thread as a review, which is no news. */
function arrivedReview(pull: Pull): Nudge[] {
  const review = pull.reviews?.nodes?.findLast(
    (entry) => entry && entry.state !== "PENDING" && entry.author?.login !== pull.author?.login,
  );
  if (review?.state !== "APPROVED" && review?.state !== "COMMENTED") return [];
  const [fact, step] =
    review.state === "APPROVED"
      ? ["has an approving review", "tell the user of the approval"]
      : ["has a new review", READ_REVIEW];
  return [{ key: `review ${review.id}`, fact, step, once: true }];
}

function unresolvedThreads({ reviewThreads, headRefOid }: Pull): Nudge[] {
  const count = reviewThreads.nodes.filter(({ isResolved }) => !isResolved).length;
  if (count === 0) return [];
  const fact = `has ${reviewThreads.complete ? "" : "at least "}${counted(count, "unresolved review thread")}`;
  return [
    { key: `threads ${headRefOid} ${count}`, fact, step: "read the open threads and tell the user what is left" },
  ];
}

function isReady({ node: pull, whole }: Observed<Pull>, { now, config }: MonitorScene): boolean {
  if (!whole || !pull.reviewThreads.complete || !pull.latestOpinionatedReviews.complete) return false;
  if (pull.autoMergeRequest || pull.isInMergeQueue) return false;
  if (!["CLEAN", "HAS_HOOKS"].includes(pull.mergeStateStatus)) return false;
  const needsNoReview = pull.reviewDecision === null && pull.reviewRequests?.totalCount === 0;
  if (pull.reviewDecision !== "APPROVED" && !needsNoReview) return false;
  // Just after a push, a repository with CI looks like one without.
  const hasNoCi = checksOf(pull) === undefined && now - pull.updatedAt >= config.monitors.settleSeconds * SECOND;
  return checksOf(pull) === "SUCCESS" || hasNoCi;
}

function assess(observed: Observed<Pull>, scene: MonitorScene): Nudge[] {
  const pull = observed.node;
  if (pull.state === "MERGED")
    return [{ key: "merged", fact: "was merged", step: "tell the user that it has landed", once: true }];
  if (pull.state === "CLOSED") return [];
  if (pull.isDraft) return failedChecks(pull);
  const obstacles = [requestedChanges, unresolvedThreads, failedChecks, conflict].flatMap((check) => check(pull));
  const ready: Nudge = {
    key: `ready ${pull.headRefOid}`,
    fact: "is ready but unmerged",
    step: "tell the user that it is ready, and leave the decision to them",
  };
  return [...arrivedReview(pull), ...(obstacles.length === 0 && isReady(observed, scene) ? [ready] : obstacles)];
}

export const prSettlement: Monitor<Pull> = {
  name: "pr-settlement",
  field: "pullRequest",
  whenEmpty: "this session has opened no pull request",
  board: "unused",
  watches: ({ tracked }) => tracked.filter(({ role }) => role === "opened"),
  selection: () => SELECTION,
  schema: pullSchema,
  assess,
};
