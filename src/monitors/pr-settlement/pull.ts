import * as z from "zod/mini";
import { pageSchema, pageSelection, timeSchema } from "../pages.ts";

const REVIEW = "id state author { login } commit { oid }";

export const SELECTION = `state isDraft isInMergeQueue headRefOid updatedAt mergeable mergeStateStatus reviewDecision
  author { login }
  autoMergeRequest { enabledAt }
  reviewRequests { totalCount }
  commits(last: 1) { nodes { commit { statusCheckRollup { state } } } }
  latestOpinionatedReviews(first: 100) ${pageSelection(REVIEW)}
  reviews(last: 50) { nodes { ${REVIEW} } }
  reviewThreads(first: 100) ${pageSelection("isResolved")}`;

const author = z.nullable(z.object({ login: z.string() }));
const review = z.object({
  id: z.string(),
  state: z.string(),
  author,
  commit: z.nullable(z.object({ oid: z.string() })),
});
const commit = z.object({ commit: z.object({ statusCheckRollup: z.nullable(z.object({ state: z.string() })) }) });

export const pullSchema = z.object({
  state: z.enum(["OPEN", "CLOSED", "MERGED"]),
  isDraft: z.boolean(),
  isInMergeQueue: z.boolean(),
  headRefOid: z.string(),
  updatedAt: timeSchema,
  mergeable: z.string(),
  mergeStateStatus: z.string(),
  reviewDecision: z.nullable(z.string()),
  author,
  autoMergeRequest: z.nullable(z.object({})),
  reviewRequests: z.nullable(z.object({ totalCount: z.number() })),
  commits: z.object({ nodes: z.nullable(z.array(z.nullable(commit))) }),
  latestOpinionatedReviews: pageSchema(review),
  reviews: z.nullable(z.object({ nodes: z.nullable(z.array(z.nullable(review))) })),
  reviewThreads: pageSchema(z.object({ isResolved: z.boolean() })),
});

export type Pull = z.output<typeof pullSchema>;
