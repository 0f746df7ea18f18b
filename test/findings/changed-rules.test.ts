import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/findings/check.ts";
import { buildReport } from "../../src/report/build.ts";
import { answer, project, READ_FIRST, RULES } from "../compile/support.ts";
import { commitOn, dayAt, session } from "../report/support.ts";
import { backlogOf, itemsOf } from "../routing/support.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";
import { bash, edit, instructions, user } from "../support/transcript.ts";

test("a session keeps its finding when its passage is changed and compiled again", async () => {
  const cwd = project({ "docs/db.md": "" });
  await answer(cwd, { obligations: [READ_FIRST] });
  commitOn(cwd, "2026-01-01", { a: "" });
  const record = instructions([{ path: join(cwd, "CLAUDE.md"), type: "Project", content: RULES }]);
  const transcript = session("a", cwd, [record, user("go"), edit("db/a.sql")], { start: dayAt(3) });
  const { failures } = check({ transcript });
  expect(failures).toHaveLength(1);

  const lines = RULES.split("\n");
  writeFiles(cwd, { "CLAUDE.md": lines.toSpliced(READ_FIRST.line, 0, "- Be nice.").join("\n") });
  expect(check({ transcript })).toMatchObject({ failures, coverage: { compile_due: "stale" } });
  await answer(cwd, { obligations: [], keep: [failures[0].rule_id] });
  commitOn(cwd, "2026-02-01", {});
  expect(check({ transcript })).toMatchObject({ failures, coverage: { compile_due: undefined } });
});

const keysIn = (transcript) => check({ transcript }).failures.flatMap(({ evidence }) => evidence.map(({ key }) => key));
const dismiss = (cwd, name, ...flags) => cli(["dismiss", name, "--reason", "fine", ...flags], { cwd });

const BANS = "# Rules\n\nNever run these:\n\n- `git reset --hard`\n- `sudo`\n\n## Git\n\n- Never run `git clean`.\n";
const ban = (line, quote, run, more) => ({
  ...{ file: "CLAUDE.md", line, quote, text: "Banned", breaks: [`$ ${run[0]}`], keeps: ["$ ls"], ...more },
  check: { when: { is: "command", run }, finding: "Ran a banned command" },
});
const ALL_BANS = ban(3, "Never run these", ["git reset --hard", "sudo", "git clean"], {
  also: [{ file: "CLAUDE.md", line: 10, quote: "Never run `git clean`" }],
});

function beforeCompiling() {
  const cwd = project({ "CLAUDE.md": BANS });
  const transcript = session("a", cwd, [user("go"), bash("git reset --hard"), bash("sudo ls"), bash("git clean -f")]);
  const [reset, sudo, clean] = check({ transcript }).failures;
  const compile = () => answer(cwd, [ALL_BANS], "--transcripts", scratchFolder());
  return { cwd, transcript, reset, sudo, clean, compile };
}

test("what was routed under the ids of a list's items and of a repeat is not routed again after a compile", async () => {
  const { cwd, transcript, compile } = beforeCompiling();
  await cli(["route", transcript]);
  await compile();
  expect(check({ transcript }).failures).toMatchObject([{ evidence: { length: 3 } }]);
  expect((await cli(["route", transcript])).stdout).toContain("0 failure(s) routed");
  expect(itemsOf(cwd)).toHaveLength(3);
});

test("after a compile, an item's mute and a dismissal cover what they covered, and no more", async () => {
  const { cwd, transcript, sudo, clean, compile } = beforeCompiling();
  await dismiss(cwd, sudo.rule_id);
  await dismiss(cwd, clean.evidence[0].key);
  await compile();
  expect(check({ transcript }).failures).toMatchObject([{ evidence: [{ quote: "git reset --hard" }] }]);
  expect((await buildReport({ cwd })).total.broken).toBe(1);
});

test("the mute of a sentence holds for the entry that cites it as a repeat", async () => {
  const { cwd, transcript, clean, compile } = beforeCompiling();
  await dismiss(cwd, clean.rule_id);
  await compile();
  expect(keysIn(transcript)).toEqual([]);
  expect((await buildReport({ cwd })).total.broken).toBe(0);
  await dismiss(cwd, clean.rule_id, "--undo");
  expect(keysIn(transcript)).toHaveLength(3);
});

function beforeRewording() {
  const cwd = project({ "CLAUDE.md": "- Use pnpm, never npm.\n" });
  const transcript = session("a", cwd, [user("go"), bash("sudo npm i x")]);
  const reword = (text = "Always use pnpm, not npm.") => writeFiles(cwd, { "CLAUDE.md": `- ${text}\n` });
  return { cwd, transcript, reword };
}

test("a breach stays one item through a rewording, and its new key dismisses that item", async () => {
  const { cwd, transcript, reword } = beforeRewording();
  await cli(["route", transcript]);
  reword();
  expect((await cli(["route", transcript])).stdout).toContain("BL-001, earlier");
  const [key] = keysIn(transcript);
  await dismiss(cwd, key);
  expect([keysIn(transcript), backlogOf(cwd)]).toEqual([[], expect.stringContaining("state:Dismissed")]);
  await dismiss(cwd, key, "--undo");
  expect(keysIn(transcript)).toEqual([key]);
});

test("another rule that the same call breaks is no rewording", async () => {
  const { cwd, transcript, reword } = beforeRewording();
  await cli(["route", transcript]);
  await dismiss(cwd, "BL-001");
  reword("Never run `sudo`.");
  await cli(["route", transcript]);
  expect(itemsOf(cwd)).toHaveLength(2);
});

test("a breach that was never routed stays dismissed through a rewording", async () => {
  const { cwd, transcript, reword } = beforeRewording();
  expect((await dismiss(cwd, keysIn(transcript)[0])).code).toBe(0);
  reword();
  expect(keysIn(transcript)).toEqual([]);
});

test("an overturned breach stays overturned through a rewording", async () => {
  const { transcript, reword } = beforeRewording();
  const verdicts = [{ items: keysIn(transcript), verdict: "kept", why: "It was asked for" }];
  const folder = scratchFolder({ "a.json": JSON.stringify({ verdicts, failures: [] }) });
  await cli(["route", transcript, "--answer", join(folder, "a.json")]);
  reword();
  expect(check({ transcript })).toMatchObject({ failures: [], observations: [{ overturned: expect.any(String) }] });
});
