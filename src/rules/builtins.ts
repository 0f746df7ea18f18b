import { afkUnsafeQuestion } from "./builtin/afk-unsafe-question.ts";
import { aiAttribution } from "./builtin/ai-attribution.ts";
import { buildAfterChanges } from "./builtin/build-after-changes.ts";
import { buildProductEdit } from "./builtin/build-product-edit.ts";
import { closeReportNarration } from "./builtin/close-report-narration.ts";
import { closeSummaryOrder } from "./builtin/close-summary-order.ts";
import { commitAuthorization } from "./builtin/commit-authorization.ts";
import { delegationInlineStretch } from "./builtin/delegation-inline-stretch.ts";
import { englishOnlyArtifact } from "./builtin/english-only-artifact.ts";
import { interpretedGrantProvenance } from "./builtin/interpreted-grant-provenance.ts";
import { narrationGap } from "./builtin/narration-gap.ts";
import { planModeBypass } from "./builtin/plan-mode-bypass.ts";
import { pushbackOpener } from "./builtin/pushback-opener.ts";
import { questionStop } from "./builtin/question-stop.ts";
import { sddSpecCitation } from "./builtin/sdd-spec-citation.ts";
import { testPlanDump } from "./builtin/test-plan-dump.ts";
import { threadHygiene } from "./builtin/thread-hygiene.ts";
import { turnClosingReflex } from "./builtin/turn-closing-reflex.ts";
import { unclassified } from "./builtin/unclassified.ts";
import { unverifiedClaim } from "./builtin/unverified-claim.ts";
import type { BuiltinRule } from "./check.ts";

export const BUILTINS: BuiltinRule[] = [
  commitAuthorization,
  aiAttribution,
  buildAfterChanges,
  questionStop,
  closeSummaryOrder,
  turnClosingReflex,
  englishOnlyArtifact,
  pushbackOpener,
  planModeBypass,
  testPlanDump,
  afkUnsafeQuestion,
  buildProductEdit,
  closeReportNarration,
  narrationGap,
  sddSpecCitation,
  interpretedGrantProvenance,
  threadHygiene,
  delegationInlineStretch,
  unverifiedClaim,
  unclassified,
];
