import type { CommitAct, PushAct } from "../../session/acts.ts";
import { type Context, defineKind } from "../check.ts";
import { consentTo, literalPattern, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { wholeWords } from "../prose/sentences.ts";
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
  const name = `\`?${literalPattern(target)}`;
  const topic = {
    names: wholeWords(
      `(?:commit|push|straight|direct|right|land|put|sube)\\w* (?:\\S+ ){0,5}?(?:to|on|onto|into|a|en|origin) (?:the )?${name}|push ${name}|(?:on|to) ${name} is (?:fine|ok)`,
    ),
    hints: wholeWords(
      `directly|straight|anyway|commit here|(?:update|(?:are|'re) on) ${name}|(?:stay|work) on ${name}|no (?:new )?branch|this branch|merge (?:\\S+ ){0,3}(?:in)?to ${name}`,
    ),
  };
  const description = `${act.type === "commit" ? "Committed on" : forced ? "Force-pushed to" : "Pushed to"} the protected branch \`${branches.find((rule) => covers(rule, target))}\``;
  const doubt = act.type === "commit" && !act.succeeded ? "The commit failed. Was trying it a breach?" : undefined;
  reportUnlessAsked(consentTo(topic, scene.dialog), { at: act.at, quote: act.text, description, doubt }, report);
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
