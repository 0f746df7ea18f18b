// Compiling the checks and the shell parser takes longer than running them, so V8's work is kept between calls.
import { readFileSync, rmSync, statSync } from "node:fs";
import Module from "node:module";
import { basename, join } from "node:path";
import { Script } from "node:vm";
import { listFolder, writeAtomic } from "./files.ts";
import { stateFolder, statePath } from "./folders.ts";
import { logFault } from "./log.ts";
import { BUILD_ID } from "./version.ts";

const KEEP_OTHER_BUILDS_MS = 7 * 24 * 3600 * 1000;
const LENGTH_BYTES = 4;

/** V8 trusts what it is given, so a file that was cut short must not reach it. */
function readCode(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    return bytes.readUInt32LE() === bytes.length - LENGTH_BYTES ? bytes.subarray(LENGTH_BYTES) : undefined;
  } catch {
    return undefined;
  }
}

function saveCode(path: string, script: Script): void {
  const code = script.createCachedData();
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(code.length);
  writeAtomic(path, Buffer.concat([length, code]), 0o600);
}

function removeOldBuilds(folder: string): void {
  for (const path of listFolder(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(path).mtimeMs > KEEP_OTHER_BUILDS_MS) rmSync(path, { recursive: true, force: true });
  }
}

/** From here on, the bundle's files load from compiled code in the state folder, which is filled at exit. */
export function reuseCompiledCode(): void {
  const folder = statePath("compiled", `${BUILD_ID}-${process.version}-${process.arch}`);
  const fresh = new Map<string, Script>();
  // Node 20 has no public way to give a module its compiled code.
  const { _extensions: loaders } = Module as unknown as {
    _extensions: Record<string, (module: Module, file: string) => void>;
  };
  loaders[".cjs"] = (module, file): void => {
    const path = join(folder, `${basename(file, ".cjs")}.bin`);
    const cachedData = readCode(path);
    const source = `(function (module, require, __filename) {${readFileSync(file, "utf8")}\n})`;
    const script = new Script(source, { filename: file, cachedData });
    if (!cachedData || script.cachedDataRejected) fresh.set(path, script);
    script.runInThisContext()(module, module.require.bind(module), file);
  };
  process.once("exit", () => {
    if (fresh.size === 0) return;
    try {
      removeOldBuilds(stateFolder("compiled"));
      for (const [path, script] of fresh) saveCode(path, script);
    } catch (error) {
      logFault("compiled-code", error);
    }
  });
}
