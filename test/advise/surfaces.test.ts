// Advice in the real host, and on the report's page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { installPlugin, playTurn } from "../support/host.ts";
import { call, inOrder, startModel, text } from "../support/model.ts";
import { needProgram } from "../support/programs.ts";
import { cli } from "../support/run.ts";
import { bash } from "../support/transcript.ts";
import { history, notes, project } from "./support.ts";

const RULES = "- Be quick.\n- Never run `git stash`.\n";
const REWRITE = `</pre><img src=x onerror="document.title='ran'"> ${"w".repeat(200)}`;

function advised() {
  const note = { kind: "vague", file: "CLAUDE.md", line: 1, quote: "Be quick", why: REWRITE, rewrite: REWRITE };
  const cwd = project({ "CLAUDE.md": RULES, ...notes(note) });
  history(cwd, 5, (day) => [bash(day < 3 ? "git stash" : "ls")]);
  return cwd;
}

it("the skill lists advice with no prompt, and cannot apply a patch unasked", { timeout: 90_000 }, async () => {
  await installPlugin();
  const cwd = advised();
  const { id } = (await cli(["advise", "--json"], { cwd })).json().advice.find(({ patch }) => patch);
  const commands = ["session-audit advise", `session-audit advise --patch ${id} | git apply`];
  const model = await startModel(inOrder(...commands.map((command) => call("Bash", { command })), text("Which?")));
  const { denials } = await playTurn("/advise", { cwd, model });
  // The host's own session is long after the breaks.
  expect(model.requests[1].last).toMatch(/too vague to judge[\s\S]*1 rule broken often, but not lately/);
  expect(JSON.stringify(denials)).toContain("git apply");
  expect(denials).toHaveLength(1);
  expect(readFileSync(join(cwd, "CLAUDE.md"), "utf8")).toBe(RULES);
});

it("the page shows it at a phone's width, with a model's words as text", { timeout: 60_000 }, async () => {
  const browser = await chromium.launch({
    executablePath: needProgram("chromium", "chromium-browser", "google-chrome"),
  });
  onTestFinished(() => browser.close());
  const { page: path } = (await cli(["report", "--html", "--json"], { cwd: advised() })).json();
  const page = await browser.newPage({ bypassCSP: true, offline: true, viewport: { width: 340, height: 700 } });
  await page.goto(pathToFileURL(path).href);
  await page.click(".advice summary");
  expect(await page.locator(".advice > li").count()).toBe(2);
  expect(await page.innerText(".advice > li > pre")).toMatch(/^session-audit guard \S+ deny$/);
  expect(await page.innerText(".advice .added")).toContain(REWRITE);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(340);
});
