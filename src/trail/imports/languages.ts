// How each language names the files that it imports. Adding one takes one entry.
import { posix } from "node:path";

/** The first of these paths that exists. With `tail` the end of a path will do; `package` names a Go package. */
export interface ImportTarget {
  paths: string[];
  match?: "tail" | "package";
}

interface Language {
  extensions: string[];
  /** Each match is one import. Every repeat is bounded or stops at the line's end. */
  pattern: RegExp;
  wanted(groups: string[], folder: string): ImportTarget[];
}

const SCRIPTS = "ts tsx mts cts js jsx mjs cjs vue svelte astro".split(" ");

function scriptPaths(path: string): string[] {
  const stems = [path, path.replace(/\.[cm]?jsx?$/, ""), posix.join(path, "index")];
  return [path, ...stems.flatMap((stem) => SCRIPTS.map((extension) => `${stem}.${extension}`))];
}

function pythonImports([from, names = "", plain = ""]: (string | undefined)[], folder: string): ImportTarget[] {
  const listed = (list: string): string[] => list.split(",").flatMap((name) => /[\w.]+/.exec(name)?.[0] ?? []);
  const modules = from
    ? [from, ...listed(names).map((name) => `${from}${from.endsWith(".") ? "" : "."}${name}`)]
    : listed(plain);
  return modules.map((name) => {
    const dots = /^\.*/.exec(name)?.[0].length ?? 0;
    const path = name.slice(dots).replaceAll(".", "/");
    const roots = dots > 0 ? [posix.join(folder, "../".repeat(dots - 1))] : [".", "src", folder];
    const paths = roots.flatMap((root) => [posix.join(root, `${path}.py`), posix.join(root, path, "__init__.py")]);
    return { paths, match: dots === 0 && path.includes("/") ? "tail" : undefined };
  });
}

function rustImports([declared, used = ""]: (string | undefined)[], folder: string): ImportTarget[] {
  const source = /^(?:.*\/)?src(?=\/|$)/.exec(folder)?.[0] ?? folder;
  const parts = declared ? [declared] : used.split("::");
  const stems = parts.map((_, cut) => posix.join(declared ? folder : source, ...parts.slice(0, parts.length - cut)));
  return [{ paths: stems.flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`]) }];
}

export const IMPORT_SYNTAXES: Language[] = [
  {
    extensions: SCRIPTS,
    pattern: /(?:\bfrom|\bimport|\b(?:import|require) ?\()\s{0,40}["']([^"'\n]{1,300})["']/g,
    wanted([name = ""], folder): ImportTarget[] {
      if (name.startsWith(".")) return [{ paths: scriptPaths(posix.join(folder, name)) }];
      // An alias such as `@/auth/x`, or a path from the project's root.
      const aliased = /^[@~#$](?:lib)?\/(.+)/.exec(name)?.[1];
      if (aliased) return [{ paths: [`src/${aliased}`, aliased].flatMap(scriptPaths), match: "tail" }];
      return name.includes("/") ? [{ paths: [name, `src/${name}`].flatMap(scriptPaths) }] : [];
    },
  },
  {
    extensions: ["py"],
    pattern: /^[ \t]{0,80}(?:from ([\w.]+) import (\([^)]{0,5000}\)|.+)|import (.+))/gm,
    wanted: pythonImports,
  },
  {
    extensions: ["go"],
    pattern: /^(?:import |\t)(?:[\w.]+ )?"([^"\n]+\/[^"\n]+)"$/gm,
    wanted: ([name = ""]) => [{ paths: [name], match: "package" }],
  },
  {
    extensions: ["rs"],
    pattern: /^[ \t]{0,80}(?:pub(?:\(\w+\))? )?(?:mod (\w+);|use crate::([\w:]{1,300}))/gm,
    wanted: rustImports,
  },
  {
    extensions: ["java", "kt", "scala"],
    pattern: /^import (?:static )?([\w.]{1,300})/gm,
    wanted([name = ""]): ImportTarget[] {
      const path = name.replaceAll(".", "/");
      const paths = [path, posix.dirname(path)].flatMap((stem) =>
        ["java", "kt", "scala"].map((end) => `${stem}.${end}`),
      );
      return [{ paths, match: "tail" }];
    },
  },
  {
    extensions: ["c", "h", "cc", "cpp", "hpp"],
    pattern: /^# ?include "([^"\n]+)"/gm,
    wanted: ([name = ""], folder) => [{ paths: [posix.join(folder, name), name], match: "tail" }],
  },
  {
    extensions: ["rb"],
    pattern: /^[ \t]{0,80}require(_relative)?[ (]["']([^"'\n]+)["']/gm,
    wanted: ([relative, name], folder) => [{ paths: [posix.join(relative ? folder : "lib", `${name}.rb`)] }],
  },
];
