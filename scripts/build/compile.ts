import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type Metafile } from "esbuild";
import { isFile, isFolder } from "../../src/platform/files.ts";
import { pack } from "./pack.ts";
import type { Part } from "./parts.ts";

export interface Compiled {
  /** By file name in `dist/`. */
  files: Map<string, string>;
  /** The npm packages whose code is inside. */
  packages: string[];
}

/** A larger part has a file of its own, so that only those who need it pay for reading it. */
const MAX_SHARING_BYTES = 16_000;

/** Each file in these folders is an entry point, built as `dist/PREFIX-NAME.cjs`. */
const ENTRY_FOLDERS = { hooks: "hook", "src/cli/workers": "worker" };
const SINGLE_ENTRIES = { "src/cli/main.ts": "cli", "monitors/main.ts": "monitor", "src/library.ts": "library" };

function entryPoints(root: string): { in: string; out: string }[] {
  const inFolders = Object.entries(ENTRY_FOLDERS).flatMap(([folder, prefix]) =>
    (isFolder(join(root, folder)) ? readdirSync(join(root, folder)).sort() : [])
      .filter((name) => name.endsWith(".ts"))
      .map((name) => ({ in: `${folder}/${name}`, out: `${prefix}-${basename(name, ".ts")}` })),
  );
  const single = Object.entries(SINGLE_ENTRIES).map(([path, out]) => ({ in: path, out }));
  return [...single.filter((entry) => isFile(join(root, entry.in))), ...inFolders];
}

function slugOf(source: string): string {
  return source
    .replace(/^(?:src|scripts|node_modules)\/|\.\w+$/g, "")
    .replace(/\W+/g, "-")
    .replace(/^-/, "");
}

/**
 * esbuild names its chunks by a hash of their content. A source file's code is in only one, so it lends its name,
 * and small chunks share the file of their source folder.
 */
function nameParts({ outputs }: Metafile, sources: Map<string, string>): Map<string, Part> {
  const parts = new Map<string, Part>();
  for (const [path, { entryPoint, inputs, imports, bytes }] of Object.entries(outputs)) {
    const key = basename(path);
    const isEntry = !key.startsWith("part-");
    const lastInput = Object.keys(inputs).findLast((input) => inputs[input]?.bytesInOutput);
    const slug = slugOf(entryPoint ?? lastInput ?? "platform/runtime");
    const stem = isEntry ? basename(key, ".js") : entryPoint ? `lazy-${slug}` : slug;
    let name = stem;
    for (let copy = 2; [...parts.values()].some((part) => part.name === name); copy += 1) name = `${stem}-${copy}`;
    const shares = bytes <= MAX_SHARING_BYTES && !entryPoint?.startsWith("src/cli/");
    const file = isEntry ? `${name}.cjs` : `part-${shares ? slug.split("-")[0] : name}.cjs`;
    const needs = imports.filter(({ kind, external }) => kind === "import-statement" && !external);
    parts.set(key, {
      name,
      file,
      isEntry,
      source: sources.get(key) ?? "",
      needs: needs.map((to) => basename(to.path)),
    });
  }
  return parts;
}

function refuseChangingExports(root: string, { inputs }: Metafile): void {
  const changing = Object.keys(inputs).find(
    (path) => path.endsWith(".ts") && /^export let /m.test(readFileSync(join(root, path), "utf8")),
  );
  if (changing) throw new Error(`${changing} has \`export let\`, whose later values would not reach other parts`);
}

/** esbuild leaves other characters in patterns and comments, and with one of them a file takes twice the memory. */
function inAscii(code: string): string {
  if (/(?:String\.raw`[^`]*|\\)[\u0080-\uffff]/.test(code))
    throw new Error("A character outside ASCII follows a backslash or stands in String.raw. Write it as \\uXXXX");
  return code.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Splits the code at each `import()`, so that a hook loads only what its path needs. */
export async function compile(root: string): Promise<Compiled> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: entryPoints(root),
    outdir: "dist",
    chunkNames: "part-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    preserveSymlinks: true,
    legalComments: "none",
    metafile: true,
    write: false,
  });
  refuseChangingExports(root, metafile);
  const packed = await pack(nameParts(metafile, new Map(outputFiles.map(({ path, text }) => [basename(path), text]))));
  const hash = createHash("sha256");
  for (const text of packed.values()) hash.update(text);
  const buildId = hash.digest("hex").slice(0, 12);
  const files = new Map(
    [...packed].map(([file, text]) => [file, inAscii(text).replace("BUILD_ID_OF_SOURCE", buildId)]),
  );
  const packages = Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
  );
  return { files, packages: [...new Set(packages)].sort() };
}
