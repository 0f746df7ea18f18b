// Files laid out around a repository at ~/work/app. Those in `loads` must be loaded, and those in `skips` must not.
// A file is its name, or its name and its text. `reads` are the files that the agent opens.

const chain = (...numbers) => numbers.map((n) => [`${n}.md`, `@${n + 1}.md`]);
const markdown = (names) => names.split(" ").map((name) => `${name}.md`);
const inRules = (...names) => names.map((name) => `.claude/rules/${name}`);
const scoped = (globs) => `---\npaths: ${globs}\n---`;
const excluding = (...claudeMdExcludes) => ({ claudeMdExcludes });
const APPROVED = { "~/.claude.json": { projects: { $ROOT: { hasClaudeMdExternalIncludesApproved: true } } } };
const ADDED = { CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1" };
const LIBRARY = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", ".claude/rules/a.md"].map(
  (name) => `../lib/${name}`,
);

const PLACES = {
  "every usual place": {
    loads: [
      "~/.claude/CLAUDE.md",
      "~/.claude/rules/deep/a.md",
      "~/CLAUDE.md",
      "../CLAUDE.md",
      "../CLAUDE.local.md",
      "../.claude/rules/a.md",
      "CLAUDE.md",
      ".claude/CLAUDE.md",
      "CLAUDE.local.md",
    ],
    skips: [".claude/CLAUDE.local.md", "web/CLAUDE.md", "AGENTS.md"],
  },
  "started in a subfolder": {
    start: "web",
    loads: ["CLAUDE.md", ".claude/rules/a.md", "web/CLAUDE.md", "web/.claude/rules/b.md"],
    skips: ["api/CLAUDE.md"],
  },
  "names in the rules folder": {
    loads: inRules("build/a.md", "dist/a.md", "vendor/a.md", "node_modules/a.md", ".hidden/a.md", ".b.md"),
    skips: inRules("c.MD", "d.txt", "e.mdc"),
  },
  "nested files": {
    reads: ["web/x.ts", "api/x.ts", "db/x.ts"],
    loads: [
      "web/CLAUDE.md",
      "web/CLAUDE.local.md",
      "api/.claude/CLAUDE.md",
      "db/.claude/rules/a.md",
      [".claude/rules/ts.md", scoped("'**/*.ts'")],
    ],
  },
  "`paths:` limits a rule file, and not what it imports": {
    loads: [
      [".claude/rules/all.md", scoped("'**'")],
      ["CLAUDE.md", `${scoped("web/**")}\n@c.md`],
      ["c.md", scoped("web/**")],
      "e.md",
      [".claude/rules/f.md", "@../../g.md"],
    ],
    skips: [
      ["~/.claude/rules/b.md", scoped("web/**")],
      [".claude/rules/d.md", `${scoped("web/**")}\n@../../e.md`],
      ["g.md", scoped("web/**")],
    ],
  },
  "a worktree inside the main checkout": {
    worktree: ".claude/worktrees/x",
    loads: ["../CLAUDE.md", "CLAUDE.local.md", ".claude/worktrees/x/CLAUDE.md"],
    skips: ["CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/a.md"],
  },
  "a worktree beside the main checkout": {
    worktree: "../x",
    settings: { ".claude/settings.local.json": excluding("**/a.md") },
    loads: ["../x/CLAUDE.md"],
    skips: ["CLAUDE.md", "CLAUDE.local.md", "../x/.claude/rules/a.md"],
  },
  "a repository inside another": {
    repositories: [".", "inner"],
    start: "inner",
    loads: ["CLAUDE.md", "inner/CLAUDE.md"],
  },
  "no repository": { repositories: [], loads: ["../CLAUDE.md", ["CLAUDE.md", "@docs/a.md"], "docs/a.md"] },
  "a moved config folder": {
    env: { CLAUDE_CONFIG_DIR: "$ROOT/../config" },
    settings: { "../config/.claude.json": APPROVED["~/.claude.json"] },
    loads: ["../config/CLAUDE.md", "../config/rules/dist/a.md", ["CLAUDE.md", "@~/a.md"], "~/a.md"],
  },
};

const AGENTS = {
  "AGENTS.md alone": {
    loads: ["AGENTS.md", ".claude/AGENTS.md", "../AGENTS.md"],
    skips: ["AGENTS.override.md", "AGENTS.local.md"],
  },
  "AGENTS.md beside CLAUDE.local.md": { loads: ["CLAUDE.local.md"], skips: ["AGENTS.md"] },
  "AGENTS.md beside .claude/CLAUDE.md": { loads: [".claude/CLAUDE.md"], skips: ["AGENTS.md"] },
  "AGENTS.md below a parent's CLAUDE.md": { loads: ["../CLAUDE.md"], skips: ["AGENTS.md"] },
  "AGENTS.md above a CLAUDE.md": { loads: ["CLAUDE.md"], skips: ["../AGENTS.md"] },
  "AGENTS.md with the user's file and rules": {
    loads: ["~/.claude/CLAUDE.md", ".claude/rules/a.md", ["AGENTS.md", "@a.md"], "a.md"],
    skips: ["web/CLAUDE.md"],
  },
  "AGENTS.md beside an excluded CLAUDE.md": {
    settings: { ".claude/settings.json": excluding("**/CLAUDE.md") },
    loads: ["AGENTS.md"],
    skips: ["CLAUDE.md"],
  },
  "AGENTS.md beside an empty CLAUDE.md": { empty: ["CLAUDE.md"], loads: ["AGENTS.md"] },
  "CLAUDE.md as a link to AGENTS.md": { links: { "CLAUDE.md": "AGENTS.md" }, loads: ["AGENTS.md"] },
  "AGENTS.md in a worktree": { worktree: "trees/x", loads: ["trees/x/AGENTS.md"], skips: ["CLAUDE.md", "AGENTS.md"] },
  "AGENTS.md in a worktree, under CLAUDE.local.md": {
    worktree: "trees/x",
    loads: ["CLAUDE.local.md"],
    skips: ["trees/x/AGENTS.md"],
  },
  "nested AGENTS.md": {
    reads: ["web/x.ts", "api/v1/x.ts"],
    loads: ["AGENTS.md", "web/AGENTS.md", "web/.claude/AGENTS.md", "api/CLAUDE.md", "api/v1/AGENTS.md"],
    skips: ["api/AGENTS.md"],
  },
  "nested AGENTS.md under CLAUDE.md": { reads: ["web/x.ts"], loads: ["CLAUDE.md"], skips: ["web/AGENTS.md"] },
};

const IMPORTS = {
  "a chain of imports": { loads: [["CLAUDE.md", "@1.md"], ...chain(1, 2, 3, 4)], skips: chain(5, 6) },
  "ways to write an import": {
    loads: [
      [
        "CLAUDE.md",
        [
          "**@a.md** _@b.md_ @c.md, @d.md. [@e.md](u) @f.md#top @g\\ h.md @./i.md @$ROOT/j.md",
          "# @k.md",
          "> @l.md",
          "- @m.md",
          "| x |\n|---|\n| @n.md |",
          "**see**@o.md @p_q_r.md",
          "<!-- note --> @s.md",
          "word <b>@t.md</b>",
        ].join("\n\n"),
      ],
      ...markdown("a b c d e f i j k l m n o p_q_r s t"),
      "g h.md",
    ],
  },
  "what only looks like an import": {
    loads: [
      [
        "CLAUDE.md",
        [
          "`@a.md`",
          "```\n@b.md\n```",
          "    @c.md",
          "<!-- @d.md -->",
          "<div>\n@e.md\n</div>",
          '\\@f.md (@g.md) x@h.md "@i.md" ~~@j.md~~ <!-- @k.md -->',
        ].join("\n\n"),
      ],
    ],
    skips: markdown("a b c d e f g h i j k"),
  },
  "kinds of imported file": {
    loads: [
      ["CLAUDE.md", "@a.rst @a.txt @a.adoc @a.org @README @.cursorrules @a.mdc @a.mdx @a.markdown @a.png"],
      "a.rst",
      "a.txt",
      "a.adoc",
      "a.org",
      "README",
      ".cursorrules",
    ],
    skips: ["a.mdc", "a.mdx", "a.markdown", "a.png"],
  },
  "imports from outside": {
    links: { "in.md": "~/f.md" },
    loads: [
      ["CLAUDE.md", "@~/a.md @../b.md @in.md"],
      ["CLAUDE.local.md", "@~/g.md"],
      ["~/.claude/CLAUDE.md", "@~/c.md"],
      "~/c.md",
      ["../CLAUDE.md", "@d.md @app/e.md"],
      "e.md",
    ],
    skips: ["~/a.md", "../b.md", "../d.md", "~/f.md", "~/g.md"],
  },
  "imports and links above the starting folder": {
    start: "web",
    links: { ".claude/rules/d.md": "docs/d.md" },
    loads: [["CLAUDE.md", "@a.md @web/b.md"], "web/b.md", ["web/CLAUDE.md", "@../c.md"]],
    skips: ["a.md", "c.md", "docs/d.md"],
  },
  "approved imports and links": {
    start: "web",
    settings: APPROVED,
    links: { ".claude/rules/shared": "~/shared" },
    loads: [["CLAUDE.md", "@~/a.md"], "~/a.md", "~/shared/b.md"],
  },
  "rules linked from outside": {
    links: {
      ".claude/rules/shared": "~/shared",
      ".claude/rules/b.md": "~/b.md",
      ".claude/rules/c.md": "docs/c.md",
      "~/.claude/rules/mine": "~/mine",
      "CLAUDE.md": "~/e.md",
    },
    loads: ["docs/c.md", "~/mine/d.md", "~/e.md"],
    skips: ["~/shared/a.md", "~/b.md"],
  },
  "a whole .claude linked from outside": {
    links: { ".claude": "~/shared" },
    loads: ["~/shared/CLAUDE.md"],
    skips: ["~/shared/rules/a.md"],
  },
  "an import in a linked file": {
    links: { "~/.claude/CLAUDE.md": "~/dotfiles/CLAUDE.md" },
    loads: [["~/dotfiles/CLAUDE.md", "@a.md"], "~/dotfiles/a.md"],
    skips: ["~/.claude/a.md"],
  },
};

const SETTINGS = {
  "claudeMdExcludes from every settings file": {
    settings: {
      "~/.claude/settings.json": excluding("**/work/CLAUDE.md", "**/home/.claude/CLAUDE.md"),
      ".claude/settings.json": excluding("**/rules/old/**", "$ROOT/a.md"),
      ".claude/settings.local.json": excluding("**/CLAUDE.local.md"),
    },
    loads: [["CLAUDE.md", "@a.md"], ".claude/rules/new.md"],
    skips: [
      "~/.claude/CLAUDE.md",
      "../CLAUDE.md",
      "a.md",
      ["CLAUDE.local.md", "@b.md"],
      "b.md",
      ".claude/rules/old/a.md",
    ],
  },
  "claudeMdExcludes that match no whole path": {
    settings: {
      ".claude/settings.json": excluding("CLAUDE.md", ".claude/rules/a.md", "~/.claude/CLAUDE.md", "**/rules/old"),
    },
    loads: ["CLAUDE.md", ".claude/rules/a.md", ".claude/rules/old/b.md", "~/.claude/CLAUDE.md"],
  },
  "claudeMdExcludes and links": {
    settings: { ".claude/settings.json": excluding("**/docs/a.md", "**/rules/b.md", "**/docs/c.md") },
    links: { ".claude/rules/a.md": "docs/a.md", ".claude/rules/b.md": "docs/b.md", "CLAUDE.md": "docs/c.md" },
    loads: ["docs/c.md"],
    skips: ["docs/a.md", "docs/b.md"],
  },
  "claudeMdExcludes from a subfolder": {
    start: "web",
    settings: {
      ".claude/settings.json": excluding("**/a.md"),
      ".claude/settings.local.json": excluding("**/b.md"),
      "web/.claude/settings.json": excluding("**/c.md"),
      "web/.claude/settings.local.json": excluding("**/d.md"),
    },
    loads: inRules("a.md"),
    skips: inRules("b.md", "c.md", "d.md"),
  },
  "--add-dir": { args: ["--add-dir", "../lib"], loads: ["CLAUDE.md"], skips: LIBRARY },
  additionalDirectories: {
    env: ADDED,
    settings: { "~/.claude/settings.json": { permissions: { additionalDirectories: ["$ROOT/../lib"] } } },
    loads: ["CLAUDE.md"],
    skips: LIBRARY,
  },
};

/** How the host was started shows only in its record of what it loaded. */
const STARTS = {
  "--add-dir with its variable": {
    onlyRecorded: true,
    args: ["--add-dir", "../lib"],
    env: ADDED,
    loads: [...LIBRARY, "AGENTS.md"],
    skips: ["../lib/AGENTS.md"],
  },
  "instructions turned off": {
    onlyRecorded: true,
    env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: "1" },
    loads: [],
    skips: ["CLAUDE.md", "~/.claude/CLAUDE.md"],
  },
};

export const ARRANGEMENTS = { ...PLACES, ...AGENTS, ...IMPORTS, ...SETTINGS, ...STARTS };
