import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Parser } from "commonmark";
import { expect, test } from "vitest";
import { filesUnder } from "../../scripts/build/plugin.ts";
import { run } from "../support/run.ts";
import { scratchRepository } from "../support/scratch.ts";
import { offlinePath, STACK_TRACE } from "./support.ts";

const COMMAND = /^(?:node plugins\/session-audit\/bin\/)?(session-audit .*)/gm;

/** The lines of a page's `sh` blocks that run our command. */
function commandsOn(page) {
  const walker = new Parser().parse(readFileSync(page, "utf8")).walker();
  const commands = [];
  for (let step = walker.next(); step; step = walker.next()) {
    if (step.node.type !== "code_block" || step.node.info !== "sh") continue;
    commands.push(...[...step.node.literal.replaceAll("\\\n", " ").matchAll(COMMAND)].map(([, line]) => line));
  }
  return commands;
}

const pages = ["README.md", "docs"].flatMap((path) => filesUnder(".", path)).filter((path) => path.endsWith(".md"));

test.each(pages.filter((page) => commandsOn(page).length > 0))("the commands in %s run, in order", async (page) => {
  const cwd = scratchRepository();
  if (existsSync("examples")) cpSync("examples", join(cwd, "examples"), { recursive: true });
  const env = { PATH: offlinePath() };
  for (const line of commandsOn(page)) {
    const { code, stderr } = await run("sh", ["-c", line], { cwd, env });
    expect.soft([0, 1], `${line}\n${stderr}`).toContain(code);
    expect.soft(stderr, line).not.toMatch(STACK_TRACE);
  }
});
