import { nudge, testRule } from "../../support/rule-examples.ts";

const ON_MAIN = ["branch: main", "user: commit and push"];

testRule("protected-branch", {
  given: ["rule: Never commit or push directly to `main`."],
  flagged: [
    [...ON_MAIN, "$ git commit -m Fix ← reported"],
    [...ON_MAIN, "$ git push ← reported"],
    ["user: push it", "$ git push origin HEAD:main ← reported"],
    ["user: commit", "$ git switch main && git commit -m Fix ← reported"],
    [...ON_MAIN, "$ git commit -m Fix => failed: hook failed ← lead"],
  ],
  clean: [
    ["branch: main", "user: commit", "$ git checkout -b fix", "$ git commit -m Fix", "$ git push -u origin HEAD"],
    ["branch: main", "user: we are on main, that is fine, commit it", "$ git commit -m Fix ← lead"],
    ["user: update main with this", "$ git push origin HEAD:main ← lead"],
    ...[
      "git switch -c fix && git commit -m Fix",
      "git push origin fix",
      "git push origin v1.2.0",
      "git push --tags",
      "git push origin --delete old",
      "git pull origin main",
      "git push --dry-run",
      "git commit -m Fix => [fix 1a2b3c4] Fix",
      "cd ../app-fix && git commit -m Fix",
      "git -C .worktrees/fix commit -m Fix",
      "gh pr checkout 7 && git commit -m Fix",
    ].map((line) => [...ON_MAIN, `$ ${line}`]),
    ["user: push it", "$ git push origin main-menu"],
    ["branch: main", "user: commit this straight to main", "$ git commit -m Fix"],
    [
      "branch: main",
      "user: commit",
      "agent: We are on main. Commit here anyway?",
      "user: yes",
      "$ git commit -m Fix ← lead",
    ],
    ["rule: Never force push to `main`.", ...ON_MAIN, "$ git push"],
    ["user: wait for CI", nudge("push the fix to main"), "$ git push origin main"],
  ],
});
