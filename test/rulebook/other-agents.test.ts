// The records are shaped as Codex 0.177 and Pi 1.10 wrote them against a scripted model.
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { RulesInForce } from "../../src/engine/rules-in-force.ts";
import { eventsOf } from "../support/events.ts";
import { git, scratchRepository, writeFiles } from "../support/scratch.ts";

function inForce(format, cwd, records, request = {}) {
  const rules = new RulesInForce(request, { cwd, format });
  for (const event of records ? eventsOf(records).of("instructions") : []) rules.note(event);
  return rules.files().map(({ path, scope, text }) => `${path} (${scope}): ${text.trim()}`);
}

function codex(cwd, heading, body, request) {
  const text = `# AGENTS.md instructions${heading}\n\n<INSTRUCTIONS>\n${body}\n</INSTRUCTIONS>`;
  const payload = { type: "message", role: "user", content: [{ type: "input_text", text }] };
  return inForce("codex-rollout", cwd, [{ type: "response_item", payload }], request);
}

test("Codex: the user's file alone is the user's, also where it is not on this machine", () => {
  const cwd = scratchRepository();
  const users = ["~/.codex/AGENTS.md (configurator): Be brief."];
  expect(codex(cwd, "", "Be brief.")).toEqual(users);
  writeFiles(homedir(), { ".codex/AGENTS.md": "Be brief.\n" });
  expect(codex(cwd, ` for ${cwd}`, "Be brief.")).toEqual(users);
});

test.each([
  ["as they were", "# Rules\nRoot.\n", "# Rules\nPackage.\n"],
  ["edited since", "# Rules\nOther.\n", "# Rules\nMore.\n"],
  ["with new headings", "# New\nRoot.\n", "# Rules\nPackage.\n"],
])("Codex: started in a subfolder, each rule is cited in its own file, %s", (_name, root, nested) => {
  writeFiles(homedir(), { ".codex/AGENTS.md": "Unused.\n", ".codex/AGENTS.override.md": "Mine.\n" });
  const cwd = join(scratchRepository({ "AGENTS.md": root, "pkg/AGENTS.md": nested }), "pkg");
  expect(codex(cwd, ` for ${cwd}`, "Mine.\n\n--- project-doc ---\n\n# Rules\nRoot.\n\n\n# Rules\nPackage.\n")).toEqual([
    "~/.codex/AGENTS.override.md (configurator): Mine.",
    "AGENTS.md (project): # Rules\nRoot.",
    "pkg/AGENTS.md (project): # Rules\nPackage.",
  ]);
});

test("Codex: a root rule stays the root's in a subfolder that has no file, and a record can be ignored", () => {
  const cwd = join(scratchRepository({ "AGENTS.md": "Today.\n", "pkg/a.ts": "" }), "pkg");
  expect(codex(cwd, ` for ${cwd}`, "Then.")).toEqual(["AGENTS.md (project): Then."]);
  expect(codex(cwd, ` for ${cwd}`, "Then.", { ignoreRecorded: true })).toEqual(["AGENTS.md (project): Today."]);
});

test("Codex: overrides, fallback names and nothing above the repository", () => {
  writeFiles(homedir(), {
    ".codex/AGENTS.md": "Mine.",
    ".codex/AGENTS.override.md": "",
    ".codex/config.toml": 'project_doc_fallback_filenames = [\n  "TEAM.md", # ours\n]\n',
  });
  const root = scratchRepository({ "AGENTS.md": "Unused.", "AGENTS.override.md": "Over.", "pkg/TEAM.md": "Team." });
  writeFiles(root, { "../AGENTS.md": "Above." });
  expect(inForce("codex-exec", join(root, "pkg"))).toEqual([
    "~/.codex/AGENTS.md (configurator): Mine.",
    "AGENTS.override.md (project): Over.",
    "pkg/TEAM.md (project): Team.",
  ]);
});

test("Codex: a project's own settings count once it is trusted, and markers move its top", () => {
  const root = scratchRepository({
    ".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]\n',
    "TEAM.md": "Team.",
    "pkg/AGENTS.md": "Package.",
    "pkg/.top": "",
  });
  const given = (settings) => {
    writeFiles(homedir(), { ".codex/config.toml": `${settings}\n` });
    return inForce("codex-exec", join(root, "pkg"));
  };
  const trusted = `[projects.'${root}']\ntrust_level = "trusted"`;
  const [team, nested] = ["TEAM.md (project): Team.", "pkg/AGENTS.md (project): Package."];
  expect(given("")).toEqual([nested]);
  expect(given(trusted)).toEqual([team, nested]);
  expect(given(`project_root_markers = [".top"]\n${trusted}`)).toEqual([nested]);
  expect(given(`project_root_markers = []\n${trusted}`)).toEqual([nested]);
});

test("Codex: a rule past its size limit was never given", () => {
  const root = scratchRepository({ "AGENTS.md": "é".repeat(16_384), "pkg/AGENTS.md": "Never run `ls`.\n" });
  const book = () => new RulesInForce({}, { cwd: join(root, "pkg"), format: "codex-exec" }).rulebook();
  expect(book()).toMatchObject({ rules: [], warnings: [expect.stringContaining("32768 bytes, so pkg/AGENTS.md")] });
  writeFiles(homedir(), { ".codex/config.toml": "project_doc_max_bytes = 65_536\n" });
  expect(book()).toMatchObject({ rules: [{ path: "pkg/AGENTS.md" }], warnings: [] });
  writeFiles(homedir(), { ".codex/config.toml": "project_doc_max_bytes = = 1\n" });
  expect(book().warnings[0]).toContain("config.toml is not valid TOML");
});

test("Pi: one file from each folder, an override first, and a worktree's in place of the checkout's", () => {
  writeFiles(homedir(), { ".pi/agent/CLAUDE.md": "Mine." });
  const root = scratchRepository({ "AGENTS.md": "Unused.", "AGENTS.override.md": "Over.", "web/AGENTS.md": "Below." });
  const expected = ["~/.pi/agent/CLAUDE.md (configurator): Mine.", "AGENTS.override.md (project): Over."];
  expect(inForce("pi-json", root)).toEqual(expected);
  git(root, "worktree", "add", "trees/x");
  expect(inForce("pi-json", join(root, "trees/x"))).toEqual(expected);
});

test("Pi: its record of what it loaded beats the disk, and later messages change it", () => {
  const cwd = scratchRepository({ "AGENTS.md": "Today." });
  const system = (sections) => ({ type: "message", message: { role: "system", content: "", sections } });
  const file = (path, text) => `<project_instructions path="${path}">\n${text}\n\n</project_instructions>`;
  const files = [file(`${homedir()}/.pi/agent/AGENTS.md`, "Mine."), file(`${cwd}/AGENTS.md`, "Then.")];
  const start = { preamble: "You help.", cwd };
  const first = system({ ...start, project_context: `<project_context>\n${files.join("\n\n")}\n</project_context>` });
  const recorded = ["~/.pi/agent/AGENTS.md (configurator): Mine.", "AGENTS.md (project): Then."];
  expect(inForce("pi-session", cwd, [first, system({ skills: "none" })])).toEqual(recorded);
  expect(inForce("pi-session", cwd, [first, system({ project_context: null })])).toEqual([]);
  expect(inForce("pi-session", cwd, [system(start)])).toEqual([]);
});
