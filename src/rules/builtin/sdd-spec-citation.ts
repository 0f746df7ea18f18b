import { defineRule } from "../check.ts";

const SDD_ARTIFACT = /(?:^|\/)(?:openspec|\.?sdd)\/.*(?:design|tasks|verify[\w-]*|apply[\w-]*)\.md$/i;
const CITATION = /\bspecs?\/|spec\.md|\b(?:REQ|FR|NFR|AC|SC)[- ]?\d|\b(?:requirement|scenario|spec):|§/i;

export const sddSpecCitation = defineRule({
  id: "sdd-spec-citation",
  summary: "Cite the spec in each spec-driven development artifact",
  source: "the sdd-* skills",
  severity: "low",
  fix: "Name the requirement that each part of the artifact serves",
  decidedBy: "auditor",
  on: {
    change({ at, text, path, operation, added }, { report, applied }): void {
      if (operation === "edit" || !added || !SDD_ARTIFACT.test(path)) return;
      applied();
      const doubt = "Does the artifact cite its spec in some other form?";
      if (!CITATION.test(added))
        report({ at, quote: text, description: "Wrote an SDD artifact that cites no spec", doubt });
    },
  },
});
