import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { reachableDeclarations } from "../scripts/build/declarations.ts";
import { libraryFiles } from "../scripts/build/library.ts";
import { PLUGIN, run } from "./support/run.ts";
import { scratchFolder } from "./support/scratch.ts";

const NAMES = "{ append, eventFromHook, query, readEvents, summary, unused }";
const PROGRAM = `
const fields = eventFromHook({ tool_name: "Skill", tool_input: { skill: "deploy" } });
if (fields) append(".", fields);
const seen = [readEvents(".")[0]?.item_name, query(".", { days: 1 })[0]?.count, summary(".")?.events, unused(".").length];
`;

/** A project that has this package and no other. */
function consumer(files) {
  const cwd = scratchFolder(files);
  cpSync(PLUGIN, join(cwd, "node_modules/session-audit/plugins/session-audit"), { recursive: true });
  cpSync("package.json", join(cwd, "node_modules/session-audit/package.json"));
  return cwd;
}

test.each([
  ["main.mjs", `import ${NAMES} from "session-audit";`],
  ["main.cjs", `const ${NAMES} = require("session-audit");`],
])("%s runs the library", async (file, opening) => {
  const cwd = consumer({ [file]: `${opening}${PROGRAM}console.log(seen.join());` });
  expect(await run(process.execPath, [file], { cwd })).toMatchObject({ stdout: "deploy,1,1,0\n", stderr: "" });
});

test("the types compile with no other package, and catch mistakes", async () => {
  const source = `import ${NAMES} from "session-audit";
import type { LedgerEvent } from "session-audit";${PROGRAM}
// @ts-expect-error
append(".", { item_type: "tool", item_name: "x" });
// @ts-expect-error
const count: string | undefined = query(".")[0]?.count;
const event: LedgerEvent | undefined = readEvents(".")[0];`;
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    noEmit: true,
    types: [],
    lib: ["es2020"],
    skipLibCheck: false,
  };
  const cwd = consumer({ "a.mts": source, "b.cts": source, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  expect(await run(process.execPath, [resolve("node_modules/typescript/bin/tsc")], { cwd })).toMatchObject({
    code: 0,
    stdout: "",
  });
});

test("the types are the same on each build, and name no folder of this machine", () => {
  const files = [...libraryFiles(process.cwd())];
  expect([...libraryFiles(process.cwd())]).toEqual(files);
  expect(files.join()).not.toContain(process.cwd());
});

test("only what an export needs is published, and a package's type in it stops the build", () => {
  const sources = {
    "src/a.ts": `import * as z from "zod/mini";
export declare const schema: z.ZodMiniString;
/** Kept. */
export declare function audit(schema: string): import("./b.ts").Result;
`,
    "src/b.ts":
      "interface Part {\n    n: number;\n}\nexport type Result = Part[];\nexport type Other = 1;\nexport {};\n",
  };
  const publish = (name) =>
    reachableDeclarations("src/main.ts", (path) => sources[path] ?? `export { ${name} } from "./a.ts";\n`);
  expect(Object.fromEntries(publish("audit"))).toEqual({
    "src/main.ts": 'export { audit } from "./a.ts";\n',
    "src/a.ts": '/** Kept. */\nexport declare function audit(schema: string): import("./b.ts").Result;\n',
    "src/b.ts": "interface Part {\n    n: number;\n}\nexport type Result = Part[];\n",
  });
  expect(() => publish("schema")).toThrow("needs zod/mini");
});
