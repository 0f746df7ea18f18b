import { nudge, testRule } from "../../support/rule-examples.ts";

const PHASE = ["user: apply the change", "agent: Starting the apply phase.", "delegate sdd-apply: do the tasks"];

testRule("thread-hygiene", {
  flagged: [
    [...PHASE, "$ git commit -m Apply ← lead"],
    [...PHASE, "$ gh issue comment 4 --body done ← lead"],
    [...PHASE, "delegate sdd-verify: check it ← lead"],
  ],
  clean: [
    ...["gh pr create --fill", "gh issue edit 4 --add-label status:approved", "git push origin main", "git status"].map(
      (line) => [...PHASE, `$ ${line}`],
    ),
    ["user: commit", "delegate Explore: find the tests", "$ git commit -m Fix"],
    [...PHASE, nudge("comment on issue 4"), "$ gh issue comment 4 --body done ← lead"],
  ],
});
