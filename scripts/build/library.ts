import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HEADER } from "./compile.ts";
import { reachableDeclarations } from "./declarations.ts";

/** `import` gets the same code and types as `require`, so that a program that does both has one copy. */
const MODULE_ENTRY = `${HEADER}export * from "./library.cjs";\n`;
// `npm run typecheck` does the checking.
const TSC_FLAGS = `--ignoreConfig --noCheck --declaration --emitDeclarationOnly --allowImportingTsExtensions --strict
  --module nodenext --target es2023 --types node --newLine lf --rootDir .`.split(/\s+/);

function declarations(root: string): Map<string, string> {
  const folder = mkdtempSync(join(tmpdir(), "session-audit-types-"));
  try {
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    const args = [tsc, ...TSC_FLAGS, "--outDir", folder, "src/library.ts"];
    execFileSync(process.execPath, args, { cwd: root, stdio: "inherit" });
    return reachableDeclarations("src/library.ts", (source) =>
      readFileSync(join(folder, source.replace(/\.ts$/, ".d.ts")), "utf8"),
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The library's ES module entry and its types, by path in the plugin's folder. */
export function libraryFiles(root: string): Map<string, string> {
  const types = [...declarations(root)].map(([source, text]): [string, string] => [
    source.replace(/^src\/(.+)\.ts$/, "types/$1.d.cts"),
    HEADER + text.replace(/("\.\.?\/[^"]+)\.ts"/g, '$1.cjs"'),
  ]);
  return new Map([["dist/library.mjs", MODULE_ENTRY], ["types/library.d.mts", MODULE_ENTRY], ...types]);
}
