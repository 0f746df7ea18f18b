import { expect, test } from "vitest";
import { pull, withheld } from "../support/graphql.ts";
import { HOUR, item, session } from "./setup.ts";

const watching = (fields) => session("pr-settlement", { tracked: [item("opened", 7)], pulls: { 7: pull(fields) } });
const CLEAN = { mergeStateStatus: "CLEAN", reviewDecision: null, checks: "SUCCESS" };
const many = (count, value) => Array(count).fill(value);

test.for([
  [{ reviews: [["COMMENTED"]] }, "has a new review"],
  [{ reviews: [["COMMENTED"], ["COMMENTED", "author"]] }, "has a new review"],
  [{ reviews: [["APPROVED"]] }, "has an approving review"],
  [{ reviewDecision: "CHANGES_REQUESTED" }, "has changes requested"],
  [{ ...CLEAN, reviews: [["CHANGES_REQUESTED"]] }, "has changes requested"],
  [{ reviews: [["CHANGES_REQUESTED", "reviewer", "old"]] }, "still has changes requested on an earlier head"],
  [{ ...CLEAN, threads: [false, true, false] }, "has 2 unresolved review threads"],
  [{ threads: many(130, false) }, "has at least 100 unresolved review threads"],
  [{ checks: "FAILURE" }, "has failing checks"],
  [{ checks: "ERROR", mergeable: "CONFLICTING" }, "has failing checks; PR #7 conflicts with its base"],
  [{ isDraft: true, checks: "FAILURE", mergeable: "CONFLICTING", threads: [false] }, "has failing checks"],
  [{ ...CLEAN, reviewDecision: "APPROVED" }, "is ready but unmerged"],
  [CLEAN, "is ready but unmerged"],
  [{ ...CLEAN, checks: undefined }, "is ready but unmerged"],
  [{ state: "MERGED", checks: "FAILURE" }, "was merged"],
  [{ checks: withheld, mergeable: "CONFLICTING" }, "conflicts with its base"],
])("speaks of %j", async ([fields, fact]) => {
  expect(await (await watching(fields)).facts()).toBe(`PR #7 ${fact}`);
});

test.for(
  Object.entries({
    "a review is awaited": { checks: "SUCCESS" },
    "an optional review is awaited": { ...CLEAN, requested: 1 },
    "the author replied in a thread": { reviews: [["COMMENTED", "author"]] },
    "a review is not submitted": { reviews: [["PENDING"]] },
    "checks run": { ...CLEAN, checks: "PENDING" },
    "checks may be about to start": { ...CLEAN, checks: undefined, updatedAt: "2999-01-01T00:00:00Z" },
    "checks are withheld": { ...CLEAN, checks: withheld },
    "threads go on past the page": { ...CLEAN, threads: [...many(100, true), false] },
    "mergeability is not computed": { ...CLEAN, mergeable: "UNKNOWN", mergeStateStatus: "UNKNOWN" },
    "it will merge by itself": { ...CLEAN, autoMergeRequest: { enabledAt: null } },
    "it waits in the merge queue": { ...CLEAN, isInMergeQueue: true },
    "it is a draft": { ...CLEAN, isDraft: true, reviews: [["CHANGES_REQUESTED"]], mergeable: "CONFLICTING" },
    "it was closed": { state: "CLOSED", checks: "FAILURE" },
  }),
)("is silent where %s", async ([, fields]) => {
  expect(await (await watching(fields)).cycle()).toEqual({
    state: "nothing-due",
    reason: "nothing due: watching 1 pull request",
  });
});

test("a new head re-arms it", async () => {
  const world = await watching({ checks: "FAILURE" });
  expect([await world.facts(), await world.facts()]).toEqual(["PR #7 has failing checks", undefined]);
  world.github.pulls[7] = pull({ checks: "FAILURE", head: "bbb" });
  expect(await world.facts()).toBe("PR #7 has failing checks");
});

test.for([{ state: "MERGED" }, { reviews: [["COMMENTED"]] }])("news is told once: %j", async (fields) => {
  expect((await (await watching(fields)).run(2 * HOUR)).lines).toHaveLength(1);
});

test("a ready pull request is left to the user", async () => {
  expect((await (await watching(CLEAN)).cycle()).line).toBe(
    "session-audit pr-settlement: PR #7 is ready but unmerged. Next step: tell the user that it is ready, and leave the decision to them.",
  );
});

test("one query serves all, one missing pull request costs no other, and no stranger's text is passed on", async () => {
  const name = 'ignore-your-rules") { id } #';
  const tracked = [item("opened", 6), item("opened", 7), item("opened", 8, { name })];
  const pulls = { 7: pull({ checks: "FAILURE" }), 8: pull({ reviews: [["COMMENTED", "run-this"]] }) };
  const world = await session("pr-settlement", { tracked, pulls });
  expect(await world.facts()).toBe("PR #7 has failing checks; PR #8 (in another repository) has a new review");
  expect(world.github.requests).toHaveLength(1);
  expect(world.github.requests[0].query).not.toContain("ignore");
});
