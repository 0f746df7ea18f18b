import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { configMentions } from "../../src/config/files.ts";
import { loadConfig } from "../../src/config/load.ts";
import { KINDS } from "../../src/rules/kinds.ts";
import { cli } from "../support/run.ts";
import { scratchFolder, scratchRepository } from "../support/scratch.ts";

const PATH = ".config/session-audit/config.yml";

test.each([
  ["project", []],
  ["user", ["--user"]],
])("the %s's sample changes nothing, also with every setting enabled", async (owner, flags) => {
  const cwd = scratchRepository({ "src/a.ts": "" });
  const defaults = { config: loadConfig(cwd).config, warnings: [] };
  const { config, created } = (await cli(["init", "--json", ...flags], { cwd: join(cwd, "src") })).json();
  expect([config, created]).toEqual([join(owner === "user" ? homedir() : cwd, PATH), true]);
  expect(loadConfig(cwd)).toMatchObject(defaults);
  expect(configMentions(cwd, "guard")).toBe(false);

  const sample = readFileSync(config, "utf8");
  expect(sample).not.toContain("undefined");
  writeFileSync(config, sample.replace(/^# (?!yaml-)/gm, ""));
  const enabled = loadConfig(cwd);
  expect(enabled).toMatchObject(defaults);
  expect(enabled.layers[0].values).toMatchObject({ routing: { timeout: 15 }, board: { statuses: { todo: "Todo" } } });
  expect("analyzer" in enabled.layers[0].values).toBe(owner === "user");
});

test.each([PATH, PATH.replace("yml", "yaml")])("an existing %s is left alone", async (path) => {
  const cwd = scratchFolder({ [path]: "preset: all\n" });
  expect(await cli(["init"], { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining("left as it is") });
  expect(readFileSync(join(cwd, path), "utf8")).toBe("preset: all\n");
  expect(existsSync(join(cwd, PATH))).toBe(path === PATH);
});

test("a folder that cannot be made is named", async () => {
  const ended = await cli(["init"], { cwd: scratchFolder({ ".config": "a file" }) });
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringMatching(/Cannot write .*not a folder/) });
});

test("the schema that the sample names knows each kind of check", async () => {
  const { config } = (await cli(["init", "--json"], { cwd: scratchFolder() })).json();
  const sample = readFileSync(config, "utf8");
  const schema = JSON.parse(readFileSync(join(dirname(config), /\$schema=(.+)/.exec(sample)[1]), "utf8"));
  const kinds = schema.properties.checks.items.anyOf.map(({ properties }) => properties.kind.const);
  expect(kinds).toEqual(KINDS.map(({ id }) => id));

  const valid = new Ajv().compile(schema);
  const check = { id: "no-force", kind: "forbidden-command" };
  expect(valid(parse(sample))).toBe(true);
  expect(valid({ checks: [{ ...check, commands: ["git push --force"] }] })).toBe(true);
  expect(valid({ checks: [{ ...check, paths: ["dist/**"] }] })).toBe(false);
});
