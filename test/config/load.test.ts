import { homedir } from "node:os";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.ts";
import { scratchFolder, writeFiles } from "../support/scratch.ts";

const PATH = ".config/session-audit/config.yml";
const CLEAN = "preset: all\nenable: [ai-attribution]\nreminders: true\nrouting:\n  split: false\n  timeout: 20\n";
const load = (content, path = PATH) => loadConfig(scratchFolder({ [path]: content }));

test.each([
  ["quoted numbers and booleans", CLEAN.replace(/true|false|20/g, '"$&"')],
  ["yes and no", CLEAN.replace("true", "Yes").replace("false", "no")],
  ["one id for a list", CLEAN.replace(/[[\]]/g, "")],
  ["a value in capitals", CLEAN.replace("all", "ALL")],
  ["tabs", CLEAN.replaceAll("  ", "\t")],
  ["non-breaking spaces", CLEAN.replaceAll(" ", "\u00a0")],
  ["curly quotes", CLEAN.replace("ai-attribution", "“$&”")],
  ["a Markdown fence", `\n\`\`\`yaml\n${CLEAN}\`\`\`\n`],
  ["UTF-16 and CRLF", Buffer.from(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["the name config.yaml", CLEAN, PATH.replace("yml", "yaml")],
])("a config with %s reads as the clean one", (_, content, path) => {
  const { config, warnings } = load(content, path);
  expect(config).toEqual(load(CLEAN).config);
  expect(config).toMatchObject({ preset: "all", enable: ["ai-attribution"], routing: { split: false, timeout: 20 } });
  expect(warnings).toEqual([]);
});

test.each([
  ["preset:all\n", ":1: no space follows the colon"],
  ["reminders: true\npreset:all\nexit: off\n", ":2: no space follows the colon"],
  ["```yaml\nreminders: maybe\n```\n", ":2: `reminders` must be true or false"],
  ["enable: a, b\n", ":1: `enable` must be a list"],
  ["auditor:\n  budget: 40,000\n", ":2: `auditor.budget` must be a number"],
  ["severity:\n  a: medium\n", ":2: `severity.a` must be one of: low, med, high"],
  ["routing:\n  split: true\n\ttimeout: 5\n", /:\d: .*tab/i],
])("%j is refused with its cause", (content, message) => {
  expect(() => load(content)).toThrow(message);
});

test("a mistyped key is named with its line and the nearest right key", () => {
  expect(load("\nrouting:\n  timout: 5\n").warnings).toEqual([
    expect.stringContaining(":3: unknown key `routing.timout` is ignored. Did you mean `routing.timeout`?"),
  ]);
});

test("a store that is not known means the file, and says so", () => {
  expect(load("backlog:\n  store: GitHub\n").warnings).toEqual([]);
  expect(load("backlog:\n  store: github.\n").warnings).toEqual([
    expect.stringContaining(":2: `backlog.store` is neither github nor file"),
  ]);
});

test("no spelling lets a project set what only the user may", () => {
  const { config, warnings } = load("exit: Route\nrouting:\n  publicQuotes: yes\n", PATH.replace("yml", "yaml"));
  expect(config).toMatchObject({ exit: "check", routing: { publicQuotes: false } });
  expect(warnings).toHaveLength(2);
});

test("a project overrides the user's values and adds to the user's lists", () => {
  writeFiles(homedir(), { [PATH]: "disable: a\npreset: all\nexit: route\n" });
  expect(load("disable: b\npreset: none\n").config).toMatchObject({
    disable: ["a", "b"],
    preset: "none",
    exit: "route",
  });
});
