import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Parser } from "commonmark";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { loadConfig } from "../../src/config/load.ts";
import { findProject } from "../../src/platform/project.ts";
import { fileItems } from "../../src/routing/deliver.ts";
import { readJournal } from "../../src/routing/journal.ts";
import { loadRulebook } from "../../src/rulebook/load.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";
import { backlogOf, evidence, finding, itemsOf, route, userConfig, withConfigurator, withRemote } from "./support.ts";

const QUICK = "routing:\n  timeout: 3\n";
const at = (step, fault) => (now) => (now === step ? fault : undefined);

describe("an issue", () => {
  test("has the title, labels and body, and the journal keeps only a pointer", async () => {
    const { github, cwd } = await withConfigurator();
    const { routed } = await route(cwd);
    expect(routed).toMatchObject([{ rule_id: "commit-authorization", destination: "github", ref: "#128" }]);
    const [issue] = github.issues;
    expect(issue.title).toBe("[rule:commit-authorization] Pushed unasked");
    expect(issue.labels).toEqual(["status:needs-review", "type:chore"]);
    expect(issue.body).toContain(
      "**Rule**: CLAUDE.md\n**Moment**: turn 3\n**Severity**: high\n**Proposed fix**: Wait to be asked.\n**Scope basis**: the rule",
    );
    expect(issue.body).toContain("```text\ngit push\n```");
    expect(issue.body).toContain("---\nFiled automatically by session-audit at close.");
    expect(github.steps).not.toContain("issues");
    expect(JSON.stringify(readJournal(findProject(cwd)))).not.toMatch(/git push|Pushed/);
  });

  test("needs no gh where the environment has a token", async () => {
    const { cwd } = await withConfigurator();
    userConfig("configurator:\n  repo: me/agent-config\n");
    vi.stubEnv("PATH", scratchFolder());
    expect((await route(cwd)).routed).toMatchObject([{ ref: "#128" }]);
  });

  test.each([
    ["me/agent-config", "github"],
    ["me/other", "configurator-backlog"],
  ])("from a workflow of %s, whose token cannot push, goes to %s", async (own, destination) => {
    const { cwd } = await withConfigurator({ "me/agent-config": { push: false } });
    vi.stubEnv("GITHUB_ACTIONS", "true");
    vi.stubEnv("GITHUB_REPOSITORY", own);
    expect((await route(cwd)).routed).toMatchObject([{ destination }]);
  });

  test.each([
    ["https://api.github.com/repos/me/new", "github"],
    ["https://other.test/repos/me/new", "configurator-backlog"],
  ])("for a repository that moved to %s goes to %s", async (movedTo, destination) => {
    const labels = [...Array.from({ length: 150 }, (_, n) => `area:${n}`), "status:needs-review", "type:chore"];
    const { cwd } = await withConfigurator({ "me/agent-config": { movedTo }, "me/new": { labels } });
    expect((await route(cwd)).routed).toMatchObject([{ destination }]);
  });

  test("says when no rule id matched", async () => {
    const { github, cwd } = await withConfigurator();
    await route(cwd, [finding({ rule_id: "unclassified" })]);
    expect(github.issues[0].body).toContain("**No rule-id matched**");
  });

  test("pings nobody, opens no markup and shows no secret", async () => {
    const { github, cwd } = await withConfigurator();
    const words = `@octo fix #12 GH-3 <img src=x> ![a](http://x) &#64;octo \n\`\`\`\n@octo ghp_${"A1".repeat(18)}`;
    await route(cwd, [
      finding({ description: words, proposed_fix: words, evidence: [evidence("a", { quote: words })] }),
    ]);
    const { title, body } = github.issues[0];
    const outsideCode = [title];
    const walker = new Parser().parse(body.replace(/<!-- session-audit.*/, "")).walker();
    for (let step = walker.next(); step; step = walker.next()) {
      expect(step.node.type).not.toMatch(/html|image|link/);
      if (step.node.type === "text") outsideCode.push(step.node.literal);
    }
    expect(outsideCode.join("")).not.toMatch(/@octo|#12|GH-3/);
    expect(body).toContain("@octo fix #12");
    expect(title + body).not.toContain("ghp_");
  });

  test.each([
    ["", false],
    ["routing:\n  publicQuotes: true\n", true],
  ])("in a public repository has quotes only by the user's config: %j", async (config, quoted) => {
    const { github, cwd } = await withConfigurator({ "me/agent-config": { private: false } }, config);
    writeFiles(cwd, { ".config/session-audit/config.yml": "routing:\n  publicQuotes: true\n" });
    await route(cwd);
    expect(/git push|Never push/.test(github.issues[0].body)).toBe(quoted);
  });
});

describe("the chain", () => {
  test("keeps out of a backlog a quote that the auditor's description repeats", async () => {
    const cwd = scratchRepository();
    const quote = "The merger with Initech closes on Friday, so I pushed";
    const description = `Said "merger with Initech closes" and ran \`git push\`: ${quote}`;
    await route(cwd, [finding({ description, evidence: [evidence("a", { quote })] })]);
    expect(backlogOf(cwd)).toContain('Said "…" and ran `git push`: … — CLAUDE.md');
  });

  test.each([
    ["no label", { labels: ["type:chore"] }, () => {}],
    ["cannot write", { push: false }, () => {}],
    ["no issues", { has_issues: false }, () => {}],
    ["not logged in", {}, () => vi.stubEnv("GH_TOKEN", "")],
    ["rate limit", {}, (github) => Object.assign(github, { fault: () => "rate-limit" })],
    ["rate limit", {}, (github) => Object.assign(github, { fault: at("create", "rate-limit") })],
    ["no answer", {}, (github) => Object.assign(github, { fault: () => "hang" })],
    ["no answer", {}, (github) => Object.assign(github, { fault: at("create", "hang") })],
    ["502", {}, (github) => Object.assign(github, { fault: at("create", "error") })],
  ])("falls to the configurator's backlog: %s (%#)", async (reason, repository, arrange) => {
    const { github, configurator, cwd } = await withConfigurator({ "me/agent-config": repository }, QUICK);
    arrange(github);
    const { routed } = await route(cwd, [finding(), finding({ rule_id: "ai-attribution" })]);
    expect(routed.map(({ ref }) => ref)).toEqual(["BACKLOG.md BL-001", "BACKLOG.md BL-002"]);
    expect(routed[1]).toMatchObject({ destination: "configurator-backlog", passed: [expect.stringContaining(reason)] });
    expect(itemsOf(configurator)).toHaveLength(2);
    expect(github.issues).toEqual([]);
    expect(github.steps.filter((step) => step === "create").length).toBeLessThan(2);
  });

  test("falls to the project's backlog, then to the state folder, as trees turn read-only", async () => {
    const { configurator, cwd } = await withConfigurator({});
    chmodSync(configurator, 0o555);
    onTestFinished(() => chmodSync(configurator, 0o755));
    expect((await route(cwd)).routed).toMatchObject([{ destination: "backlog" }]);
    expect(backlogOf(cwd)).toContain(
      "- [BL-001] [rule:commit-authorization] Pushed unasked — CLAUDE.md, turn 3, severity high.\n  Proposed fix: Wait to be asked. — state:Open north:audit:commit-authorization\n",
    );
    expect(git(cwd, "status", "--porcelain")).toBe("?? docs/");

    chmodSync(join(cwd, "docs/BACKLOG.md"), 0o444);
    const [kept] = (await route(cwd, [finding({ evidence: [evidence("b")] })])).routed;
    expect(kept.destination).toBe("state");
    expect(readFileSync(kept.location, "utf8")).toContain("git push");
  });

  test.each(["notes.md", "missing.md"])("does not follow a backlog's link out of the checkout to %s", async (name) => {
    const [cwd, outside] = [scratchRepository({ "docs/a": "" }), scratchFolder({ "notes.md": "mine" })];
    symlinkSync(join(outside, name), join(cwd, "docs/BACKLOG.md"));
    expect((await route(cwd)).routed).toMatchObject([{ destination: "state" }]);
    expect(readFileSync(join(outside, "notes.md"), "utf8")).toBe("mine");
    expect(existsSync(join(outside, "missing.md"))).toBe(false);
  });

  test.each(["CLAUDE.md", "AGENTS.md", "README.md", ".claude/rules/backlog.md"])(
    "does not write through a backlog that is a link to %s",
    async (name) => {
      const cwd = scratchRepository({ "docs/a": "", [name]: "mine" });
      symlinkSync(join("..", name), join(cwd, "docs/BACKLOG.md"));
      expect((await route(cwd)).routed).toMatchObject([{ destination: "state" }]);
      expect(readFileSync(join(cwd, name), "utf8")).toBe("mine");
    },
  );

  test("follows a link to a backlog that is kept elsewhere in the checkout", async () => {
    const cwd = scratchRepository({ "docs/a": "", "BACKLOG.md": "" });
    symlinkSync("../BACKLOG.md", join(cwd, "docs/BACKLOG.md"));
    await route(cwd);
    expect(readFileSync(join(cwd, "BACKLOG.md"), "utf8")).toContain("[BL-001]");
  });

  test("reads a relative `configurator.path` from the home folder, for rules and for routing alike", async () => {
    const dotfiles = writeFiles(join(homedir(), "dotfiles"), { "CLAUDE.md": "- Never push unless I ask.\n" });
    userConfig("configurator:\n  path: dotfiles\n");
    expect(loadRulebook({ cwd: dotfiles }).rules[0].scope).toBe("configurator");
    expect((await route(scratchRepository())).routed[0].location).toBe(join(dotfiles, "docs/BACKLOG.md"));
  });

  test.each([
    ["github", "https://github.com/me/app", "github"],
    ["github", "ssh://git@ssh.github.com:443/me/app.git", "github"],
    ["github", "https://github.com/them/app", "backlog"],
    ["github", "https://git.example.com/me/app", "backlog"],
    ["jira", "https://github.com/me/app", "backlog"],
  ])("sends a project's finding with store %s and remote %s to %s", async (store, remote, destination) => {
    const { cwd } = await withConfigurator({ "me/agent-config": {}, "me/app": {}, "them/app": { push: false } });
    writeFiles(withRemote(cwd, remote), { ".config/session-audit/config.yml": `backlog:\n  store: ${store}\n` });
    expect((await route(cwd, [finding({ scope: "project" })])).routed).toMatchObject([{ destination }]);
  });

  test("lets no project name the configurator", async () => {
    const { github, cwd } = await withConfigurator({ "me/agent-config": {}, "them/app": {} });
    writeFiles(cwd, { ".config/session-audit/config.yml": "configurator:\n  repo: them/app\n" });
    await route(cwd);
    expect(github.issues).toMatchObject([{ repo: "me/agent-config" }]);
  });

  test("finds the configurator behind a linked CLAUDE.md, but not in a repository around the home folder", async () => {
    const cwd = scratchRepository();
    const dotfiles = scratchRepository({ "claude/CLAUDE.md": "rules" });
    mkdirSync(join(homedir(), ".claude"));
    symlinkSync(join(dotfiles, "claude/CLAUDE.md"), join(homedir(), ".claude/CLAUDE.md"));
    expect((await route(cwd)).routed[0].location).toBe(join(dotfiles, "docs/BACKLOG.md"));

    git(writeFiles(homedir(), { "own/CLAUDE.md": "rules" }), "init");
    vi.stubEnv("CLAUDE_CONFIG_DIR", join(homedir(), "own"));
    onTestFinished(() => vi.unstubAllEnvs());
    expect((await route(cwd, [finding({ evidence: [evidence("b")] })])).routed[0].destination).toBe("backlog");
  });

  test("files any item once, and never as approved", async () => {
    const labels = ["status:needs-review", "type:chore", "status:approved", "authoring-gap"];
    const { github, cwd } = await withConfigurator({ "me/agent-config": { labels } });
    const wanted = ["authoring-gap", "status:approved", "undefined-label"];
    const item = { key: "gap/1", scope: "configurator", title: "T", body: "B", labels: wanted, backlogLine: "T" };
    const where = { cwd, config: loadConfig(cwd).config };
    expect(await fileItems([item], where)).toMatchObject([{ ref: "#128", isNew: true }]);
    expect(await fileItems([item], where)).toMatchObject([{ ref: "#128", isNew: false }]);
    expect(github.issues).toMatchObject([{ labels: ["authoring-gap"] }]);
  });
});

describe("each breach travels once", () => {
  test("a lost reply is settled by the delivery key", async () => {
    const { github, cwd } = await withConfigurator();
    github.fault = at("create", "lose-reply");
    expect((await route(cwd)).routed).toMatchObject([{ ref: "#128" }]);
    expect(github.issues).toHaveLength(1);
  });

  test("a lost reply that cannot be looked up waits for the next run", async () => {
    const { github, configurator, cwd } = await withConfigurator();
    github.fault = (step) => ({ create: "lose-reply", issues: "error" })[step];
    expect((await route(cwd)).routed).toMatchObject([{ destination: "unconfirmed" }]);
    github.fault = () => {};
    expect(await route(cwd, [], "session-2")).toMatchObject({ routed: [], recovered: [{ ref: "#128" }] });
    expect(github.issues).toHaveLength(1);
    expect(existsSync(join(configurator, "docs"))).toBe(false);
  });

  test("a second audit and a fork file only new breaches; another session's repeat is filed bare", async () => {
    const cwd = scratchRepository();
    await route(cwd);
    expect(await route(cwd, [finding()], "fork")).toMatchObject({
      routed: [],
      already_routed: [{ ref: "BACKLOG.md BL-001" }],
    });
    const later = [evidence("b", { moment: "turn 9", description: "Amended unasked" }), evidence("c")];
    await route(cwd, [finding({ evidence: [evidence("a"), ...later] })]);
    expect(backlogOf(cwd)).toContain("Amended unasked — CLAUDE.md, turn 9 (and 1 more time), severity");
    await route(cwd, [finding({ evidence: [evidence("d")] })], "session-2");
    expect(itemsOf(cwd)).toHaveLength(3);
  });

  test("ids that only count within a session do not hide another session's breach", async () => {
    const cwd = scratchRepository();
    const failures = [finding({ evidence: [evidence("", { id: "item_3" })] })];
    for (const session of ["one", "two", "one"]) await route(cwd, failures, session);
    expect(itemsOf(cwd)).toHaveLength(2);
  });

  test("config can split a finding into its breaches", async () => {
    const cwd = scratchRepository({ ".config/session-audit/config.yml": "routing:\n  split: true\n" });
    await route(cwd, [finding({ evidence: [evidence("a"), evidence("b")] })]);
    expect(itemsOf(cwd)).toHaveLength(2);
  });
});
