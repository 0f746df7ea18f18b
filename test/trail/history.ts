// A project whose trail holds, beside each right answer, the sessions that a careless query would also return.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cli } from "../support/run.ts";
import { scratchRepository, writeFiles } from "../support/scratch.ts";

export const FOLDER = ".claude/coherence-audit";
export const EXAMPLE = readFileSync("test/trail/fixtures/three-rounds.json", "utf8");

export const trail = (cwd, ...args) => cli(["trail", ...args], { cwd });
export const asked = async (cwd, ...args) => (await trail(cwd, ...args, "--json")).json();
export const idsOf = ({ sessions }) => sessions.map(({ session_id }) => session_id);
export const stored = (cwd, id) => JSON.parse(readFileSync(join(cwd, FOLDER, `${id}.json`), "utf8"));

const veto = (critic, reason) => ({ [`${critic}_critic`]: { verdict: "veto", reason } });
const approved = { all_critics: "approve" };

export function session(id, timestamp, operation, files, iterations = [approved]) {
  const plan = { critics: ["code", "security", "domain"] };
  return { session_id: id, timestamp, scope: { operation }, plan, iterations, files_changed: files };
}

export function writeRecords(cwd, records) {
  return writeFiles(
    cwd,
    Object.fromEntries(records.map((one) => [`${FOLDER}/${one.session_id}.json`, JSON.stringify(one)])),
  );
}

export function exampleProject() {
  const cwd = scratchRepository({
    "src/auth/login.ts": "export const login = 1;\n",
    "src/auth/middleware.ts": "export const guard = 1;\n",
    "src/auth/store.ts": "export const store = 1;\n",
    "src/oauth/middleware.ts": "export const other = 1;\n",
    "src/api/orders.ts": '// orders\nimport { guard } from "../auth/middleware.js";\n',
    "src/api/social.ts": 'import "../oauth/middleware";\n// import "../auth/middleware";\n',
    "src/server.ts": 'const orders = require("./api/orders");\n',
    "src/billing/tax.ts": "export const tax = 1;\n",
    [`${FOLDER}/session-7f3e.json`]: EXAMPLE,
  });
  const slow = (count) => [...Array(count - 1).fill(veto("code", "The security tests are missing")), approved];
  return writeRecords(cwd, [
    session("earlier", "2026-01-31T23:59:59Z", "tidy the login form", ["src/auth/login.ts"]),
    session("storage", "2026-02-01T00:00:00Z", "keep token storage on the server", [
      "src/auth/store.ts",
      "src/auth/login.ts",
      "package.json",
    ]),
    session(
      "bucket",
      "2026-02-02T10:00:00Z",
      "token bucket for rate limits",
      ["src/authors/list.ts", "package.json"],
      slow(4),
    ),
    session("quota", "2026-02-03T23:59:59Z", "storage quota", ["src/oauth/middleware.ts"], slow(5)),
    session(
      "orders",
      "2026-02-04T00:00:00Z",
      "list orders",
      ["src/api/orders.ts", "src/billing/tax.ts"],
      [veto("security", "No owner check")],
    ),
    session(
      "tax",
      "2026-02-05T09:00:00Z",
      "round the tax",
      ["src/billing/tax.ts"],
      [veto("domain", "Rounds down"), approved],
    ),
    session("vendored", "2026-02-06T09:00:00Z", "update a copy", ["lib/src/auth/x.ts"], []),
  ]);
}
