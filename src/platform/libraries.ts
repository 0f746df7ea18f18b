import { createRequire } from "node:module";
import { memoized } from "./memoized.ts";

interface Libraries {
  acorn: typeof import("acorn");
  commonmark: typeof import("commonmark");
  "iconv-lite": typeof import("iconv-lite");
  jschardet: typeof import("jschardet");
  "markdown-it": typeof import("markdown-it").default;
  picomatch: typeof import("picomatch");
  re2js: typeof import("re2js");
  unbash: typeof import("unbash");
  yaml: typeof import("yaml");
}

/** Large packages, each built as `dist/lib-NAME.cjs`. A plain `import` of one loads it when the importing file runs. */
export const LIBRARIES: (keyof Libraries)[] = [
  "acorn",
  "commonmark",
  "iconv-lite",
  "jschardet",
  "markdown-it",
  "picomatch",
  "re2js",
  "unbash",
  "yaml",
];

const load = memoized((name: keyof Libraries): unknown => {
  const isBuilt = import.meta.filename.endsWith(".cjs");
  return createRequire(import.meta.filename)(isBuilt ? `./lib-${name}.cjs` : name);
});

/** Loads a large package at its first use, for a file that mostly runs without it. */
export function library<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  return load(name) as Libraries[Name];
}
