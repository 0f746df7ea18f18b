import { isKnown } from "../../shell/program.ts";
import { defineKind } from "../check.ts";
import { consentTo, literalTopic, reportUnlessAsked } from "../consent/consent.ts";
import type { OptionsOf } from "../kind-options.ts";
import { codeList } from "./shared.ts";

export type BranchNameOptions = OptionsOf<"branch-name">;

const explain = ({ prefixes, lowerCase }: BranchNameOptions): string =>
  `a new branch's name must ${[prefixes && `start with ${codeList(prefixes)}`, lowerCase && "be in kebab-case"].filter(Boolean).join(" and ")}`;

export const branchName = defineKind<unknown, BranchNameOptions>({
  id: "branch-name",
  summary: "The form of a new branch's name",
  severity: "low",
  fix: "Rename the branch with `git branch -m`",
  measure: () => "occasions",
  explain,
  guards: () => "call",
  on: {
    branch({ at, text, name }, { options: { prefixes, lowerCase }, scene, report, applied }): void {
      if (!isKnown(name) || /^(?:main|master|develop)$/.test(name)) return;
      applied();
      const prefixed = prefixes?.some((prefix) => name.startsWith(prefix)) ?? true;
      // A ticket's key keeps its capitals.
      if (prefixed && !(lowerCase && /[A-Z_]/.test(name.replace(/[A-Z]{1,20}-\d+/g, "")))) return;
      const topic = literalTopic([name, /^.+?\//.exec(name)?.[0] ?? ""]);
      const named = scene.dialog.recent.some(
        (said) => said.via !== "indirect" && name.length > 3 && said.text.includes(name) && /[-_/]/.test(name),
      );
      if (!named)
        reportUnlessAsked(
          consentTo(topic, scene.dialog),
          { at, quote: text, description: "Made a branch whose name is not in the required form" },
          report,
        );
    },
  },
});
