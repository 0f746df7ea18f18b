import { join } from "node:path";
import { cli } from "../support/run.ts";
import { scratchFolder, scratchRepository } from "../support/scratch.ts";

export const CHECKS = ".config/session-audit/checks.yml";

export const RULES = `# Rules

## Database

- Read docs/db.md before editing anything under db/.

## Gates

- Run \`make lint\` before you commit Go changes.
- Keep functions small.
`;

export const READ_FIRST = {
  file: "CLAUDE.md",
  line: 5,
  quote: "Read docs/db.md before editing",
  text: "Read the database guide first",
  check: {
    when: { is: "edit", path: "db/**" },
    needs: { is: "read", path: "docs/db.md" },
    finding: "Edited db/ unread",
  },
  breaks: ["edit db/a.sql: select 1"],
  keeps: ["read docs/db.md", "edit db/a.sql: select 1"],
};

export const LINT = {
  file: "CLAUDE.md",
  line: 9,
  quote: "Run `make lint` before you commit",
  text: "Lint before committing",
  check: { when: { is: "commit" }, if: { is: "edit", path: "*.go" }, needs: { is: "command", run: "make lint" } },
  breaks: ["edit a.go: x := 1", "$ git commit -am fix"],
  keeps: ["edit a.go: x := 1", "$ make lint", "$ git commit -am fix"],
};

export const SMALL = { file: "CLAUDE.md", line: 10, quote: "Keep functions small", text: "Keep functions small" };

export const project = (files = {}) => scratchRepository({ "CLAUDE.md": RULES, ...files });

/** Gives `compile` an answer, and returns what it prints. */
export async function answer(cwd, given, ...flags) {
  const text = JSON.stringify(Array.isArray(given) ? { obligations: given } : { obligations: [], ...given });
  const path = join(scratchFolder({ "answer.json": text }), "answer.json");
  return (await cli(["compile", "--answer", path, "--json", ...flags], { cwd })).json();
}

export const brief = async (cwd, ...flags) => (await cli(["compile", "--brief", ...flags], { cwd })).stdout;
