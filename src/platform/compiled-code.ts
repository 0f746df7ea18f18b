// Compiling the checks and the shell parser takes longer than running them, so V8's work is kept between calls.
import { readFileSync, rmSync, statSync } from "node:fs";
import Module from "node:module";
import { join, sep } from "node:path";
import { Script } from "node:vm";
import { listFolder, writeAtomic } from "./files.ts";
import { stateFolder, statePath } from "./folders.ts";
import { logFault } from "./log.ts";
import { BUILD_ID } from "./version.ts";

const KEEP_OTHER_BUILDS_MS = 7 * 24 * 3600 * 1000;
/** V8 compiles a function at its first call, so the code is saved again after each of the first runs. */
const LEARNING_RUNS = 10;
/** The code's length in four bytes, then the count of runs in one. */
const HEADER_BYTES = 5;
const OPENING = Buffer.from("(function (module, require, __filename) {");
const CLOSING = Buffer.from("\n})");

/** V8 trusts what it is given, so a file that was cut short must not reach it. */
function readCode(path: string): { code: Buffer; runs: number } | undefined {
  try {
    const bytes = readFileSync(path);
    const code = bytes.subarray(HEADER_BYTES);
    return bytes.readUInt32LE() === code.length ? { code, runs: bytes.readUInt8(4) } : undefined;
  } catch {
    return undefined;
  }
}

function saveCode(path: string, script: Script, runs: number): void {
  const code = script.createCachedData();
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(code.length);
  header.writeUInt8(runs, 4);
  writeAtomic(path, Buffer.concat([header, code]), 0o600);
}

function removeOldBuilds(folder: string): void {
  for (const path of listFolder(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(path).mtimeMs > KEEP_OTHER_BUILDS_MS) rmSync(path, { recursive: true, force: true });
  }
}

/** From here on, the bundle's files load from compiled code in the state folder, which is filled at exit. */
export function reuseCompiledCode(): void {
  const folder = statePath("compiled", `${BUILD_ID}-${process.version}-${process.arch}`);
  const fresh = new Map<string, { script: Script; runs: number }>();
  const load = (parent: Module, name: string): unknown => {
    const [file, path] = [`${parent.path}${sep}${name}`, `${folder}${sep}${name.replace(/cjs$/, "bin")}`];
    const kept = readCode(path);
    const source = Buffer.concat([OPENING, readFileSync(file), CLOSING]).toString();
    const script = new Script(source, { filename: file, cachedData: kept?.code });
    const runs = kept && !script.cachedDataRejected ? kept.runs : 0;
    if (runs < LEARNING_RUNS) fresh.set(path, { script, runs: runs + 1 });
    const module = { exports: {} };
    script.runInThisContext()(module, parent.require.bind(parent), file);
    return module.exports;
  };
  // Node 20 has no public way to give a module its compiled code, and its search for a file costs more than loading it.
  const loaded = new Map<string, unknown>();
  const usualRequire = Module.prototype.require;
  Module.prototype.require = function (this: Module, id: string): unknown {
    if (!id.startsWith("./part-")) return usualRequire.call(this, id);
    if (!loaded.has(id)) loaded.set(id, load(this, id.slice("./".length)));
    return loaded.get(id);
  };
  process.once("exit", () => {
    if (fresh.size === 0) return;
    try {
      removeOldBuilds(stateFolder("compiled"));
      for (const [path, { script, runs }] of fresh) saveCode(path, script, runs);
    } catch (error) {
      logFault("compiled-code", error);
    }
  });
}
