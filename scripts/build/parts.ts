// Turns esbuild's ES module chunks into CommonJS, which starts several milliseconds sooner but which it cannot split.
import { transform } from "esbuild";

/** A piece of code that runs at most once in a process, whichever file it was read from. */
export interface Part {
  name: string;
  /** The file in `dist/` that holds it. */
  file: string;
  isEntry: boolean;
  /** An ES module that names other parts by their key. */
  source: string;
  /** The keys of the parts that must run before it. */
  needs: string[];
}

const LEADING_IMPORT = /import (?:\{([^}]*)\} from )?"\.\/([\w-]+\.js)";\n/gy;
const LAZY_IMPORT = /\bimport\("\.\/([\w-]+\.js)"\)/g;
const CLOSING_EXPORT = /^export \{([^}]*)\};\n(?![\s\S])/m;

/** Names are handed over by value, which spares a getter on every call. So no module may reassign an export. */
export async function toCommonJs(source: string, use: (key: string) => string): Promise<string> {
  const imports = [...source.matchAll(LEADING_IMPORT)].map(([, names, key = ""]) =>
    names === undefined ? `${use(key)};\n` : `const {${names.replaceAll(" as ", ": ")}} = ${use(key)};\n`,
  );
  const exported = CLOSING_EXPORT.exec(source)?.[1]?.replace(/([\w$]+) as ([\w$]+)/g, "$2: $1");
  const body = source
    .replace(LEADING_IMPORT, "")
    .replace(CLOSING_EXPORT, "")
    .replace(LAZY_IMPORT, (_, key: string) => `Promise.resolve().then(() => ${use(key)})`);
  const { code } = await transform(body, {
    format: "cjs",
    platform: "node",
    target: "node20",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__fileUrl" },
  });
  const ownUrl = 'const __fileUrl = require("node:url").pathToFileURL(__filename).href;\n';
  return [
    code.includes("__fileUrl") ? ownUrl : "",
    ...imports,
    code,
    exported === undefined ? "" : `module.exports = {${exported}};\n`,
  ].join("");
}
