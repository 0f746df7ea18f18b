// No test may see or touch the real user's files, settings or credentials.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, vi } from "vitest";

const realTemp = tmpdir();
const root = realpathSync(mkdtempSync(join(realTemp, "sa-")));
let count = 0;

function freshHome() {
  for (const name of Object.keys(process.env)) {
    if (/^(?:CLAUDE|ANTHROPIC|XDG_|GH_|GITHUB_|GIT_|CODEX|OTEL_|PI_)/.test(name)) delete process.env[name];
  }
  count += 1;
  process.env.HOME = join(root, `${count}`, "home");
  process.env.TMPDIR = join(root, `${count}`, "tmp");
  for (const folder of [process.env.HOME, process.env.TMPDIR]) mkdirSync(folder, { recursive: true });
}

freshHome();
beforeEach(freshHome);
afterAll(async () => {
  process.env.TMPDIR = realTemp;
  // A detached worker may still be writing here, and rmSync's own retries do not look for new files.
  await vi.waitFor(() => rmSync(root, { recursive: true, force: true }), { timeout: 8000, interval: 200 });
});
