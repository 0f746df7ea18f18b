// Each arrangement is laid out on disk and shown to the real host. What it offers must be what the ledger lists.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { allInstalledItems } from "../../src/ledger/items/installed.ts";
import { claude, playTurn } from "../support/host.ts";
import { inOrder, startModel } from "../support/model.ts";
import { git, scratchFolder, scratchRepository, writeFiles } from "../support/scratch.ts";
import { described, inHome, marketplaceFiles, names } from "./support.ts";

// Every item's name holds `my-`, which tells it from the host's own.
const skill = (folder, name, more) => ({ [`${folder}/skills/${name}/SKILL.md`]: described(name, undefined, more) });
const command = (folder, name) => ({ [`${folder}/commands/${name}.md`]: "Do it" });
const agent = (folder, name) => ({ [`${folder}/agents/${name}.md`]: described(name) });
const oneOfEach = (folder, name) => ({
  ...skill(folder, `${name}-skill`),
  ...command(folder, `${name}-command`),
  ...agent(folder, `${name}-agent`),
});
const settings = (value, file = "settings") => ({ [`.claude/${file}.json`]: JSON.stringify(value) });
const manifest = (folder, value) => ({ [`${folder}/.claude-plugin/plugin.json`]: JSON.stringify(value) });

async function install(cwd, files, ...steps) {
  for (const step of [`marketplace add ${scratchFolder(files)}`, ...steps]) {
    const { code, stdout, stderr } = await claude(["plugin", ...step.split(" ")], { cwd });
    if (code !== 0) throw new Error(`${step}: ${stdout}${stderr}`);
  }
  return cwd;
}

function trusted(cwd) {
  inHome({ ".claude.json": JSON.stringify({ projects: { [cwd]: { hasTrustDialogAccepted: true } } }) });
  return cwd;
}

function withPlugin(declared, listed = {}) {
  const files = marketplaceFiles({ kit: { ...oneOfEach(".", "my-usual"), ...oneOfEach("more", "my-more") } });
  const market = JSON.parse(files[".claude-plugin/marketplace.json"]);
  Object.assign(market.plugins[0], listed);
  files[".claude-plugin/marketplace.json"] = JSON.stringify(market);
  if (declared) Object.assign(files, manifest("kit", { name: "kit", ...declared }));
  else delete files["kit/.claude-plugin/plugin.json"];
  return install(scratchRepository(), files, "install kit@market");
}

const MORE = { skills: "./more/skills", commands: "./more/commands", agents: ["./more/agents/my-more-agent.md"] };
const inSkillsFolder = (name) => ({
  ...manifest(`.claude/skills/${name}-folder`, { name }),
  ...oneOfEach(`.claude/skills/${name}-folder`, "my"),
});
const atEveryLevel = () => ({
  ...oneOfEach(".claude", "my-root"),
  ...oneOfEach("a/.claude", "my-middle"),
  ...oneOfEach("a/b/.claude", "my-here"),
  ...oneOfEach("a/b/c/.claude", "my-below"),
  ...oneOfEach("other/.claude", "my-beside"),
});

function inWorktree(committed, untracked) {
  const root = writeFiles(scratchRepository(committed), untracked);
  git(root, "worktree", "add", ".claude/worktrees/x");
  return join(root, ".claude/worktrees/x");
}

/** Each returns the folder that the session starts in. */
const ARRANGEMENTS = {
  "items between the working folder and the root": () => join(scratchRepository(atEveryLevel()), "a/b"),
  "the same outside git": () => join(scratchFolder(atEveryLevel()), "a/b"),
  "the same in the home folder": () => join(inHome(atEveryLevel()), "a/b"),
  "items above the repository": () => {
    const cwd = join(scratchFolder(atEveryLevel()), "a/b");
    git(cwd, "init");
    return cwd;
  },
  "a worktree with items of its own": () => inWorktree(oneOfEach(".claude", "my-kept"), oneOfEach(".claude", "my-new")),
  "a worktree with skills alone": () => inWorktree(skill(".claude", "my-kept"), oneOfEach(".claude", "my-new")),
  "a worktree with none": () => inWorktree({}, oneOfEach(".claude", "my-new")),
  "nested, linked and unfinished items": () => {
    const cwd = scratchRepository({
      ".claude/skills/group/my-deep/SKILL.md": described("my-deep"),
      ".claude/skills/my-loose.md": described("my-loose"),
      ".claude/skills/my-bare/SKILL.md": "No front matter",
      ".claude/skills/.my-hidden/SKILL.md": described("my-hidden"),
      ".claude/commands/my-folder/SKILL.md": described("my-folder"),
      ".claude/commands/my-folder/notes.md": "Notes",
      ".claude/agents/my-undescribed.md": "---\nname: my-undescribed\n---\nWork",
      ...command(".claude", "ops/db/my-ship"),
      ...skill("shared", "my-target"),
    });
    symlinkSync(join(cwd, "shared/skills/my-target"), join(cwd, ".claude/skills/my-link"));
    return cwd;
  },
  "a SKILL.md straight in the skills folder": () =>
    scratchRepository({ ".claude/skills/SKILL.md": described("my-stray"), ...skill(".claude", "my-skill") }),
  "a skill and a command of one name": () =>
    scratchRepository({ ...skill(".claude", "my-twin"), ...command(".claude", "my-twin") }),
  "skillOverrides in each settings file": () => {
    inHome({ ...skill(".claude", "my-own"), ...settings({ skillOverrides: { "my-own": "off", "my-back": "off" } }) });
    const skillOverrides = { "my-command": "off", "my-agent": "off", "my-back": "on", "my-short": "name-only" };
    return scratchRepository({
      ...oneOfEach(".claude", "my"),
      ...skill(".claude", "my-back"),
      ...skill(".claude", "my-short"),
      ...skill(".claude", "my-typed"),
      ...skill(".claude", "my-manual", "disable-model-invocation: true\n"),
      ...skill(".claude", "my-untyped", "user-invocable: false\n"),
      ...settings({ skillOverrides }),
      ...settings({ skillOverrides: { "my-skill": "off", "my-typed": "user-invocable-only" } }, "settings.local"),
    });
  },
  "skillOverrides on a plugin's skill": async () =>
    writeFiles(await withPlugin({}), settings({ skillOverrides: { "kit:my-usual-skill": "off" } })),
  "the root's settings, seen from a folder below": async () => {
    const root = scratchRepository({
      ...oneOfEach(".claude", "my"),
      ...settings({ skillOverrides: { "my-skill": "off" } }),
      ...settings({ skillOverrides: { "my-command": "off" } }, "settings.local"),
      "a/file": "",
    });
    await install(root, marketplaceFiles({ kit: oneOfEach(".", "my") }), "install kit@market --scope project");
    return join(root, "a");
  },
  "a manifest with paths of its own": () => withPlugin(MORE),
  "a manifest with empty lists": () => withPlugin({ skills: [], commands: [], agents: [] }),
  "a manifest that names its commands": () =>
    withPlugin({
      commands: {
        "my-named": { source: "./more/commands/my-more-command.md" },
        "my-inline": { content: "Do it", description: "Does" },
      },
    }),
  "a listing with paths, and a manifest without": () => withPlugin({}, MORE),
  "a listing with paths, and no manifest": () => withPlugin(undefined, { ...MORE, strict: false }),
  "plugins that share the marketplace's folder": () => {
    const listing = (name) => ({ name, source: "./", strict: false, skills: [`./skills/my-${name}`] });
    const market = { name: "market", owner: { name: "Test" }, plugins: [listing("one"), listing("two")] };
    const files = { ...oneOfEach(".", "my"), ...skill(".", "my-one"), ...skill(".", "my-two") };
    files[".claude-plugin/marketplace.json"] = JSON.stringify(market);
    return install(scratchRepository(), files, "install one@market");
  },
  "a plugin's items with and without a description": () => {
    const kit = {
      "skills/my-bare/SKILL.md": "Do it",
      "skills/my-folder/SKILL.md": described("my-other"),
      "commands/ops/my-told.md": "---\ndescription: Ships\n---\nDo it",
      "agents/my-bare-agent.md": "Do it",
    };
    return install(scratchRepository(), marketplaceFiles({ kit }), "install kit@market");
  },
  "a plugin that is one skill": () =>
    install(scratchRepository(), marketplaceFiles({ kit: { "SKILL.md": described("my-only") } }), "install kit@market"),
  "plugins in the user's skills folder": () => {
    inHome({
      ...inSkillsFolder("kit"),
      ...inSkillsFolder("off"),
      ...manifest(".claude/skills/my-both", { name: "my-both" }),
      ...skill(".claude", "my-both"),
      ...agent(".claude/skills/my-both", "my-agent"),
      ...settings({ enabledPlugins: { "off@skills-dir": false } }),
    });
    return scratchRepository();
  },
  "a plugin in a trusted project's skills folder": () => trusted(scratchRepository(inSkillsFolder("kit"))),
  "the same in a project that is not trusted": () => scratchRepository(inSkillsFolder("kit")),
  "MCP servers beside the items": () => {
    const servers = { ".mcp.json": JSON.stringify({ mcpServers: { "my-server": { command: "git" } } }) };
    const files = marketplaceFiles({ kit: { ...servers, ...skill(".", "my-skill") } });
    return install(scratchRepository(servers), files, "install kit@market");
  },
};

test.each(Object.keys(ARRANGEMENTS))("the inventory is the host's: %s", async (arrangement) => {
  const cwd = await ARRANGEMENTS[arrangement]();
  const model = await startModel(inOrder());
  const { events } = await playTurn("hello", { cwd, model });
  const { slash_commands, agents } = events.find(({ subtype }) => subtype === "init");
  const told = JSON.stringify(model.requests[0].body).match(/(?<=\\n- )[\w:.-]*my-[\w:.-]*\w/g) ?? [];
  const ours = (list) => [...new Set(list)].filter((name) => name.includes("my-")).sort();

  const items = allInstalledItems(cwd);
  expect(names(items).sort()).toEqual(ours([...slash_commands, ...agents, ...told]));
  expect(names(items.filter(({ tokens }) => tokens > 0)).sort()).toEqual(ours(told));
});
