import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeEach, expect, it } from "vitest";
import { changeChoices } from "../../src/config/choices.ts";
import { setGuard } from "../../src/guard/standing.ts";
import { ruleId } from "../../src/rulebook/ids.ts";
import { needProgram } from "../support/programs.ts";
import { cli } from "../support/run.ts";
import { scratchFolder } from "../support/scratch.ts";
import { bash, say, tool, user } from "../support/transcript.ts";
import { dayAt, installs, NO_NPM, session } from "./support.ts";

const HOSTILE = `"></pre></details><script>document.title="ran"</script><img src=missing.png onerror="document.title='ran'"><style>*{display:none}</style>`;
const TOKEN = `ghp_${"Ab1".repeat(12)}`;
const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

let browser: Browser;
beforeEach(async () => {
  const executablePath = needProgram(...BROWSERS);
  browser ??= await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

async function hostilePage(options) {
  const cwd = scratchFolder({ "CLAUDE.md": `${NO_NPM}- Never run \`rm <img src=x>\`.\n` });
  const steps = [
    user(`Add zod ${HOSTILE} with ${TOKEN}`),
    say(`On it ${HOSTILE} \u202e${"w".repeat(300)}`),
    tool(HOSTILE, { text: HOSTILE }, { failed: true }),
    bash(`npm install zod --token ${TOKEN} '<img src=missing.png>'`),
    say("Installed."),
  ];
  session("a", cwd, steps, { model: HOSTILE });
  session("b", cwd, [user("go"), bash("pnpm i")], { start: "2026-03-09T09:00:00Z" });
  await changeChoices(cwd, ({ dismissals }) => void dismissals.push({ finding: "x", reason: HOSTILE, time: "" }));
  const { page: path } = (await cli(["report", "--html", "--json"], { cwd })).json();
  // With the page's own policy off, escaping alone must hold.
  const page = await browser.newPage({ bypassCSP: true, offline: true, ...options });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return { page, path, requests };
}

it("keeps hostile text as text, holds no secret and makes no request", { timeout: 60_000 }, async () => {
  const { page, path, requests } = await hostilePage();
  await page.click(".rule > summary");
  await page.click(".moment > summary");
  expect(await page.innerText(".steps .user pre")).toBe(`Add zod ${HOSTILE} with [redacted]`);
  expect(await page.locator("script, img, body style").count()).toBe(0);
  expect(await page.title()).toMatch(/^Rules in /);
  expect(requests).toEqual([pathToFileURL(path).href]);
  expect(readFileSync(path, "utf8")).not.toMatch(/ghp_|\u202e/);
});

it("leads by keyboard from a rule to a moment in its turns", { timeout: 60_000 }, async () => {
  const { page } = await hostilePage();
  expect(await page.isVisible(".steps .here")).toBe(false);
  for (const key of ["Tab", "Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await page.innerText(".steps .here mark")).toContain("npm install zod");
  expect(await page.locator(".steps pre:visible").allInnerTexts()).toMatchObject({ length: 5, 4: "Installed." });
});

it("fits a narrow screen, in the dark", { timeout: 60_000 }, async () => {
  const { page } = await hostilePage({ colorScheme: "dark", viewport: { width: 340, height: 700 } });
  await page.$$eval("details", (all) => all.map((details) => details.setAttribute("open", "")));
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(340);
  expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe("rgb(19, 20, 23)");
});

const REWORDED = "Never use npm; use pnpm.";

async function historyPage(width, merged) {
  const cwd = scratchFolder({ "CLAUDE.md": `- ${REWORDED}\n` });
  for (let index = 0; index < 24; index += 1) {
    const [rules, broken] =
      index < 12 ? [`${NO_NPM}- Never run \`pnpm add\`.\n`, 3] : [`- ${REWORDED}\n`, Number(index === 20)];
    installs(`s${index}`, cwd, { rules, broken, day: Math.floor(index / 2) });
  }
  await setGuard(cwd, ruleId(REWORDED), "deny", Date.parse(dayAt(10.5)));
  if (merged) await cli(["report", "--export", "counts.json", "--name", HOSTILE], { cwd });
  const { page: path } = (
    await cli(["report", "--html", "--json", ...(merged ? ["--from", "counts.json"] : [])], { cwd })
  ).json();
  const page = await browser.newPage({ bypassCSP: true, offline: true, viewport: { width, height: 800 } });
  await page.goto(pathToFileURL(path).href);
  await page.$$eval("details", (all) => all.map((details) => details.setAttribute("open", "")));
  return page;
}

it.each([1100, 340])("marks edits and guards where they fall, %i pixels wide", { timeout: 60_000 }, async (width) => {
  const page = await historyPage(width);
  const rule = page.locator(".rule", { hasText: REWORDED });
  const columns = rule.locator(".columns > div");
  for (const [kind, day] of [
    ["edit", 6],
    ["guard", 11],
  ]) {
    const pin = await rule.locator(`.columns .pin.${kind}`).boundingBox();
    expect(Math.abs(pin.x + pin.width / 2 - (await columns.nth(day).boundingBox()).x)).toBeLessThan(6);
  }
  expect(await rule.locator(".changes .verdict").allInnerTexts()).toEqual(["better", "too early to say"]);
  expect((await rule.locator(".trend small").boundingBox()).height).toBeLessThan(20);
  expect(await rule.locator(".versions li").count()).toBe(2);
  expect(await columns.evaluateAll((all) => all.findIndex((column) => column.querySelector(".lone")))).toBe(10);
  expect(await page.innerText("del")).toBe("Never run pnpm add.");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
});

it("shows merged exports by source, whose names stay text", { timeout: 60_000 }, async () => {
  const page = await historyPage(340, true);
  expect(await page.locator("figure", { hasText: "By source" }).first().innerText()).toContain(HOSTILE);
  expect(await page.locator("script, img, body style, .moment").count()).toBe(0);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(340);
});
