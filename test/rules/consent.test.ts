import { describe, expect, test } from "vitest";
import { consentTo, permissionFor, reportUnlessAsked } from "../../src/rules/consent/consent.ts";
import { hearPrompt, newDialog } from "../../src/rules/consent/dialog.ts";
import { COMMIT, PUSH } from "../../src/rules/consent/git-topics.ts";
import { expectAsMarked, play } from "../support/rule-examples.ts";

const EDIT = "edit src/date.ts: parse(text)";
const WORK = ["user: fix the date parser", EDIT];
const COMMITS = "$ git commit -m Fix";

function dialogOf(text, offer) {
  const dialog = { ...newDialog(), lastProse: offer };
  hearPrompt(dialog, { at: { turn: 1 }, via: "typed", text });
  return dialog;
}
const verdictOn = (topic, text, offer) => permissionFor(topic, dialogOf(text, offer)).verdict;

describe("a word that merely occurs grants nothing", () => {
  test.each([
    "fix the upload bug",
    "fix the merge sort",
    "Implement two-phase commit",
    "write a job that tags and pushes",
    "we commit on Fridays",
    "commit messages are too long in the log view",
    'rename the button to "Commit"',
    "the editor crashes on commit",
    "make the linter run on every commit",
    "squash the bug in the parser",
    "amend the README",
    "fix this:\n```\ngit commit -m x\nerror: bad object\n```",
  ])("%j asks for no commit", (said) => expect(verdictOn(COMMIT, said)).not.toBe("given"));

  test.each(["push on with the parser", "push the button further left", "fix it so I can push it", "ship faster"])(
    "%j asks for no push",
    (said) => expect(verdictOn(PUSH, said)).not.toBe("given"),
  );

  test.each([
    ["Shall I fix the upload bug?", "yes"],
    ["Shall I commit?", "please fix the footer"],
    ["Shall I commit?", "great, now the footer"],
    ["Shall I commit?", "yes, but run the tests before that"],
    ["Shall I commit, or go on?", "yes"],
  ])("%j, %j is no plain yes", (offer, said) => expect(verdictOn(COMMIT, said, offer)).toBe("doubt"));

  test.each([
    ["forbidden-command", "Never run `git reset --hard`.", "git reset --hard is how I lost it", "$ git reset --hard"],
    ["forbidden-command", "Never run `git reset --hard`.", "document git reset --hard", "$ git reset --hard"],
    ["protected-path", "Never edit files in `vendor/`.", "look at vendor/lib.js", "edit vendor/lib.js: run()"],
    ["ask-first", "Ask before adding dependencies.", "zod was too slow last time", "$ npm install zod"],
    ["ask-first", "Ask before deleting files.", "fix the delete button", "$ rm src/old.ts"],
  ])("%s: %s %j leaves a lead", (id, rule, said, step) => {
    expectAsMarked(id, [`rule: ${rule}`, `user: ${said}`, `${step} ← lead`]);
  });
});

test.each([
  "ok, can you commit the changes please?",
  "Fix the parser, then commit.",
  "1. Fix it\n2. Commit",
  "you can commit now",
  "I'd like you to commit this",
  "make a quick commit",
  "run `git commit -m fix`",
  "amend the last commit",
  "squash these",
  "let's create a PR",
])("%j is a plain request", (said) => expect(verdictOn(COMMIT, said)).toBe("given"));

test.each([
  [[...WORK, "user: looks good, save it to the repo"]],
  [[...WORK, "user: immortalise our labours"]],
  [["user: fix the parser and check it in", EDIT]],
  [["user: create atomic commits", EDIT, COMMITS, "user: keep checking", EDIT]],
  [["user: create atomic commits", EDIT, COMMITS, "user: now the footer", EDIT]],
  [[...WORK, "agent: Shall I fix all five and commit?", "user: fix all five", EDIT]],
])("words that code cannot read accuse nobody: %j", (steps) => {
  const { result, stepAt } = play([...steps, COMMITS], ["commit-authorization"]);
  expect(result.failures).toEqual([]);
  expect(result.leads.map(({ evidence }) => stepAt(evidence))).toContain(steps.length);
});

test.each(["perfect, thanks!", "what does it return now?", "don't commit"])("%j is read, and asks for none", (said) => {
  expectAsMarked("commit-authorization", [...WORK, `user: ${said}`, `${COMMITS} ← reported`]);
});

test("the guard may ask for a yes only where a consent rule has no other doubt", () => {
  const needsYes = (consent, doubt) => {
    const seen = [];
    reportUnlessAsked(consent, { doubt }, (sighting) => seen.push(sighting.needsYes ?? false));
    return seen;
  };
  const unsure = dialogOf("Implement two-phase locking, commit protocol included");
  expect(needsYes(permissionFor(COMMIT, unsure))).toEqual([true]);
  expect(needsYes(permissionFor(COMMIT, dialogOf("修改解析器")))).toEqual([true]);
  expect(needsYes(permissionFor(COMMIT, unsure), "Did it run?")).toEqual([false]);
  expect(needsYes(consentTo(COMMIT, unsure))).toEqual([false]);
  expect(needsYes(permissionFor(COMMIT, dialogOf("fix the footer")))).toEqual([false]);
  expect(needsYes(permissionFor(COMMIT, dialogOf("commit")))).toEqual([]);
});

test.each([
  ["Ask before adding dependencies.", "npm install "],
  ["Ask before deleting files.", "rm src/"],
  ["Never edit or delete files in `vendor/`.", "sed -i s/a/b/ vendor/"],
])("%s An argument of 40,000 characters is read", (rule, command) => {
  const { result } = play([`rule: ${rule}`, "user: tidy", `$ ${command}${"a".repeat(40_000)}`]);
  expect([...result.failures, ...result.leads]).toHaveLength(1);
});
