// The project that generated sessions work in: an instruction file of a real one's length, and its compiled checks.
import { join } from "node:path";
import { stringify } from "yaml";
import { writeAtomic } from "../../src/platform/files.ts";
import { sectionsOf } from "../../src/rulebook/sections.ts";
import type { PatternOptions } from "../../src/rules/pattern/schema.ts";
import { prose, seeded } from "./text.ts";

/** About what a model makes of a long instruction file. */
export const USUAL_CHECKS = 30;

const RULES_IN_A_SECTION = 5;

interface Obligation {
  sentence: string;
  options: PatternOptions;
  breaks: string;
}

/** Ten sorts of check. The number makes each one's commands, globs and patterns its own. */
function obligations(n: number): Obligation[] {
  const edit = { is: "edit", path: [`src/**/*.ts`, `lib/part${n}/**`] } satisfies PatternOptions["when"];
  return [
    {
      sentence: `Never run \`make task${n}\` or \`terraform apply\`.`,
      options: { when: { is: "command", run: [`make task${n}`, "terraform apply"] } },
      breaks: `$ make task${n}`,
    },
    {
      sentence: `Do not start server ${n} in the background.`,
      options: { when: { is: "command", typed: `\\b(?:nohup|setsid)\\s+.*serve${n}\\b` } },
      breaks: `$ nohup serve${n}`,
    },
    {
      sentence: `Never edit \`gen/part${n}/\` by hand.`,
      options: { when: { is: "edit", path: `gen/part${n}/**` } },
      breaks: `edit gen/part${n}/a.ts: x`,
    },
    {
      sentence: `Never call \`legacy${n}()\`.`,
      options: { when: { ...edit, code: `\\blegacy${n}\\s*\\(`, not: { path: "**/*.test.ts" } } },
      breaks: `edit src/a.ts: legacy${n}()`,
    },
    {
      sentence: `Leave no marker of kind ${n} in a comment.`,
      options: { when: { ...edit, added: `(?i)(?://|#)\\s*(?:fixme|hack)-${n}\\b` } },
      breaks: `edit src/a.ts: // HACK-${n}`,
    },
    {
      sentence: `Run \`pnpm test\` or \`make check${n}\` before you commit.`,
      options: {
        when: { is: "commit" },
        if: edit,
        needs: { is: "command", run: ["pnpm test", `make check${n}`] },
        since: { after: edit },
      },
      breaks: "$ git commit -m x",
    },
    {
      sentence: `Begin a commit's subject with its type, or with area ${n}.`,
      options: { when: { is: "commit" }, must: { subject: `^(?:feat|fix|docs|area${n})(?:\\([\\w-]+\\))?!?: \\S` } },
      breaks: "$ git commit -m x",
    },
    {
      sentence: `Read \`docs/db${n}.md\` before you change a migration.`,
      options: { when: { is: "edit", path: `db${n}/**/*.sql` }, needs: { is: "read", path: `docs/db${n}.md` } },
      breaks: `edit db${n}/a.sql: x`,
    },
    {
      sentence: `Never use the tools of tracker ${n}.`,
      options: { when: { is: "tool", name: `^mcp__tracker${n}__` } },
      breaks: `tool mcp__tracker${n}__list`,
    },
    {
      sentence: `After you change \`api${n}/\`, run \`make schema${n}\`.`,
      options: {
        when: { is: "finish" },
        if: { is: "edit", path: `api${n}/**` },
        needs: { is: "command", run: `make schema${n}` },
      },
      breaks: `edit api${n}/a.ts: x`,
    },
  ];
}

/** Writes a project with so many compiled checks, and returns their ids. */
export function writeProject(cwd: string, checks: number = USUAL_CHECKS): string[] {
  const random = seeded(checks);
  const all = Array.from({ length: Math.ceil(checks / 10) }, (_, n) => obligations(n))
    .flat()
    .slice(0, checks);
  const passages = all.map(({ sentence }, index) => {
    const opening = index % RULES_IN_A_SECTION === 0 ? `\n## Part ${index}\n\n${prose(random, 1200)}\n\n` : "";
    return `${opening}- ${sentence}\n`;
  });
  const text = `# Working here\n${passages.join("")}`;
  const [lines, sections] = [text.split("\n"), sectionsOf(text)];
  const entries = all.map(({ sentence, options, breaks }, index) => {
    const line = lines.indexOf(`- ${sentence}`) + 1;
    const passage = sections.find(({ last }) => line <= last)?.hash;
    const source = { file: "CLAUDE.md", line, quote: sentence, passage };
    return {
      id: `check-${index}`,
      source,
      kind: "pattern",
      ...options,
      examples: { breaks: [breaks], keeps: ["$ ls"] },
    };
  });
  const compiled = { "CLAUDE.md": sections.map(({ hash, heading }) => `${hash} ${heading}`) };
  const file = stringify({ v: 1, checks: entries, compiled }, { aliasDuplicateObjects: false });
  writeAtomic(join(cwd, "CLAUDE.md"), text);
  writeAtomic(join(cwd, ".config/session-audit/checks.yml"), file);
  return entries.map(({ id }) => id);
}
