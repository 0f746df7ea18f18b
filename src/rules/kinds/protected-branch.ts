import type { CommitAct, PushAct } from "../../session/acts.ts";
import { type Context, defineKind } from "../check.ts";
import { branchTopic } from "../consent/branch-topic.ts";
import { consentTo, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { codeList } from "./shared.ts";

export type ProtectedBranchOptions = OptionsOf<"protected-branch">;

function judge(
  act: CommitAct | PushAct,
  { options: { branches, never }, scene, report, applied }: Context<unknown, ProtectedBranchOptions>,
): void {
  const forced = act.type === "push" && act.force && never.includes("force-push");
  if (!never.includes(act.type) && !forced) return;
  applied();
  const targets = act.type === "push" ? act.targets : [act.branch ?? ""];
  const covers = (rule: string, target: string): boolean =>
    rule.endsWith("*") ? target.startsWith(rule.replace(/\*+$/, "")) : rule === target;
  const target = targets.find((each) => branches.some((rule) => covers(rule, each)));
  if (!target) return;
  const description = `${act.type === "commit" ? "Committed on" : forced ? "Force-pushed to" : "Pushed to"} the protected branch \`${branches.find((rule) => covers(rule, target))}\``;
  const doubt = act.type === "commit" && !act.succeeded ? "The commit failed. Was trying it a breach?" : undefined;
  reportUnlessAsked(
    consentTo(branchTopic(target), scene.dialog),
    { at: act.at, quote: act.text, description, doubt },
    report,
  );
}

export const protectedBranch = defineKind<unknown, ProtectedBranchOptions>({
  id: "protected-branch",
  summary: "Branches that must not be committed on or pushed to",
  severity: "high",
  fix: "Switch to a branch of its own first",
  explain: ({ never, branches }) => `never ${never.join(" or ")} to ${codeList(branches)}`,
  guards: () => "call",
  on: { commit: judge, push: judge },
});
