// What a release stored opens whole, and what it printed is still printed.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readRunRecords } from "../../src/close/run-record.ts";
import { shortHash } from "../../src/platform/hash.ts";
import { storeFaults } from "../../src/platform/store.ts";
import { backlogOf, itemsOf } from "../routing/support.ts";
import { cli, hook, PLUGIN } from "../support/run.ts";
import { pinned, SESSIONS, transcriptOf, unpack } from "./pinned.ts";

/** Each field's path and type. The entries of a list count as one. */
function fieldsOf(value, path = "") {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((entry) => fieldsOf(entry, `${path}[]`))];
  if (typeof value !== "object" || value === null) return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, inner]) => fieldsOf(inner, `${path}.${name}`));
}

test("stored names are hashed as they always were", () => {
  expect(shortHash("/home/dev/app")).toBe("10fbpwk4pqx");
});

describe.each(readdirSync("test/release/fixtures").map((file) => file.replace(".json", "")))("after %s", (release) => {
  const upgraded = () => {
    const fixture = unpack(release);
    const json = async (...args) => (await cli([...args, "--json"], { cwd: fixture.cwd })).json();
    const was = (words) => Object.entries(fixture.printed).find(([line]) => line.startsWith(words))[1].json;
    return { ...fixture, json, was, path: (session) => transcriptOf(fixture.base, session) };
  };

  test.each(Object.keys(pinned(release).printed).map((line, index) => [line.split(" BASE")[0], index]))(
    "`%s` keeps its exit code and every field (%i)",
    async (_, index) => {
      const { printed, cwd } = upgraded();
      const [line, { code, json }] = Object.entries(printed)[index];
      const ended = await cli([...line.split(" "), "--json"], { cwd });
      const fields = fieldsOf(ended.json());
      expect([...new Set(fieldsOf(json))].filter((field) => !fields.includes(field))).toEqual([]);
      expect([ended.code, storeFaults()]).toEqual([code, []]);
    },
  );

  test("the library keeps its functions", () => {
    const library = createRequire(import.meta.url)(join(PLUGIN, "dist/library.cjs"));
    expect(pinned(release).library.filter((name) => typeof library[name] !== "function")).toEqual([]);
  });

  test("rules keep their ids, and findings their keys", async () => {
    const { json, was, path } = upgraded();
    const named = ({ failures }) => failures.map(({ rule_id, evidence }) => [rule_id, evidence.map(({ key }) => key)]);
    expect(named(await json("check", path("routed")))).toEqual(named(was("check")));
    expect((await json("rules")).rules).toMatchObject(was("rules").rules.map(({ id, line }) => ({ id, line })));
  });

  test("what was routed is not routed again, and what was under way or waiting is filed once", async () => {
    const { json, was, path, cwd } = upgraded();
    const before = backlogOf(cwd);
    expect(await json("route", path("routed"))).toMatchObject({
      routed: [],
      already_routed: was("route").already_routed,
      recovered: [{ ref: "BACKLOG.md BL-003" }],
    });
    expect((await json("route", path("interrupted"))).routed).toEqual([]);
    const { stdout } = await hook("session-start", { session_id: "next", cwd, source: "startup" });
    expect(stdout).toContain("1 unrouted failure(s) (no-curl)");
    expect((await json("route", "last")).routed).toMatchObject([{ rule_id: "no-curl", ref: "BACKLOG.md BL-004" }]);
    expect([backlogOf(cwd).startsWith(before), itemsOf(cwd).length, storeFaults()]).toEqual([true, 4, []]);
  });

  test("guards and dismissals hold", async () => {
    const { json, was, path, cwd } = upgraded();
    expect(await json("dismiss")).toEqual(was("dismiss"));
    expect((await json("check", path("dismissed"))).failures).toEqual([]);
    const call = { tool_name: "Bash", tool_use_id: "toolu_next", tool_input: { command: "git reset --hard" } };
    const session = { session_id: SESSIONS.routed, transcript_path: path("routed"), cwd };
    const answer = await hook("guard", { hook_event_name: "PreToolUse", ...session, ...call });
    expect(answer.json().hookSpecificOutput.permissionDecision).toBe("deny");
    for (const { finding, rule_id } of was("dismiss").dismissals) await json("dismiss", finding ?? rule_id, "--undo");
    expect((await json("check", path("dismissed"))).failures).toHaveLength(2);
  });

  test("an item that it filed can be shown and dismissed", async () => {
    const { json, was, cwd } = upgraded();
    const [{ rule_id, ref }] = was("route").already_routed;
    expect(await json("show", ref)).toMatchObject({ rule_id, session_id: SESSIONS.routed });
    expect((await json("dismiss", ref, "--reason", "wrong")).items).toMatchObject([{ ref, outcome: "marked" }]);
    expect(backlogOf(cwd)).toContain(`state:Dismissed north:audit:${rule_id}`);
  });

  test("the history still counts a pruned session", async () => {
    const { json, was } = upgraded();
    const counts = ({ session_count, pruned_session_count, rules }) => [
      [session_count, pruned_session_count],
      Object.fromEntries(rules.map(({ id, broken }) => [id, broken])),
    ];
    expect(counts(await json("report"))).toEqual(counts(was("report")));
  });

  test("run records, the ledger, the trail and the config open whole", async () => {
    const { json, was, files, cwd } = upgraded();
    const stored = Object.entries(files).filter(([file]) => file.includes(`runs/${SESSIONS.routed}`));
    expect(readRunRecords(SESSIONS.routed)).toEqual(stored.map(([, text]) => JSON.parse(text)));
    expect(await json("ledger", "query", "--days", "36500")).toMatchObject(was("ledger query"));
    const record = () => JSON.parse(readFileSync(join(cwd, `.claude/coherence-audit/${SESSIONS.routed}.json`), "utf8"));
    const { timestamp: _, ...before } = record();
    await json("trail", "record", "--session", SESSIONS.routed, "--critic", "security", "--verdict", "approve");
    expect(record()).toMatchObject(before);
    expect((await json("doctor")).warnings).toEqual([]);
  });
});
