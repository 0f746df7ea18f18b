// A path or a script that is gone. Absence alone shows nothing: git must show that it was there when the line was written.
import { existsSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { readText } from "../../platform/files.ts";
import { readGit } from "../../platform/git.ts";
import { asObject, parseJson } from "../../platform/json.ts";
import { memoized } from "../../platform/memoized.ts";
import { ownerOf } from "../../rulebook/checks-file.ts";
import type { InstructionFile } from "../../rulebook/rule.ts";
import { invocationOf } from "../../rules/commands/invocation.ts";
import { NOT_TASKS } from "../../rules/commands/tool-purposes.ts";
import { programsOf } from "../../shell/parse.ts";
import type { Edit, Opinion, Proposal } from "../advice.ts";
import { writingsOf } from "../blame.ts";
import { linesOf, loneSentence, replaceLine, withoutMarker } from "../edits.ts";
import type { Grounds } from "../grounds.ts";
import { codeIn, type Named, pathIn } from "../named.ts";
import { quoted } from "../wording.ts";

const SHOWN_LINES = 3;

interface Loss {
  name: string;
  /** What git shows. */
  proof: string;
  successor?: string;
}

interface Mention extends Named {
  file: InstructionFile;
}

interface ScriptFile {
  name: string;
  runners: string[];
  /** Each script's body by its name. None where others may come from elsewhere. */
  scripts(text: string): Map<string, unknown> | undefined;
}

const SCRIPT_FILES: ScriptFile[] = [
  {
    name: "package.json",
    runners: ["npm", "pnpm", "yarn", "bun"],
    scripts: (text) => new Map(Object.entries(asObject(asObject(parseJson(text)).scripts))),
  },
  {
    name: "Makefile",
    runners: ["make"],
    scripts: (text) =>
      /^-?include\b|^(?:%|\$)[^=\n]*:/m.test(text)
        ? undefined
        : new Map(
            [...text.matchAll(/^(\w[\w ./-]*):(?!=)(.*(?:\n\t.*)*)/gm)].flatMap(([, names = "", body]) =>
              names.split(" ").map((name) => [name, body] as const),
            ),
          ),
  },
];

class Past {
  private readonly tracked: string[];
  private readonly contentAt = memoized((object: string) => this.git("cat-file", "blob", object));
  readonly blame = memoized((path: string) => writingsOf(this.root, path));

  constructor(private readonly root: string) {
    this.tracked = this.git("ls-files", "-z", "--cached", "--others", "--exclude-standard")?.split("\0") ?? [];
  }

  lostPath(name: string, folder: string, commit: string): Loss | undefined {
    const places = [...new Set([posix.join(folder, name), name])];
    if (places.some((path) => existsSync(join(this.root, path)))) return undefined;
    // The line may mean it from another folder.
    if (this.tracked.some((path) => `/${path}/`.includes(`/${name}/`))) return undefined;
    const path = places.find((each) => this.git("cat-file", "-e", `${commit}:${each}`) !== undefined);
    if (!path || [path, `${path}/`].some((each) => this.git("check-ignore", each) !== undefined)) return undefined;
    const [removal, day] =
      this.git("log", "-1", "--diff-filter=D", "--no-show-signature", "--format=%h %cs", `${commit}..HEAD`, "--", path)
        ?.trim()
        .split(" ") ?? [];
    if (!removal) return undefined;
    const moved = this.movedTo(path, removal);
    const successor = moved && (path === name ? moved : posix.relative(folder, moved));
    return { name, successor, proof: `It was ${moved ? "renamed" : "deleted"} in ${removal}, on ${day}.` };
  }

  lostScript(code: string, folder: string, commit: string): Loss | undefined {
    const [program] = programsOf(code);
    if (!program || program.folders.length > 0) return undefined;
    const { name: runner, words, flags } = invocationOf(program);
    const [name = "", kind] = [words[0], SCRIPT_FILES.find(({ runners }) => runners.includes(runner))];
    // Without `run`, these may be the runner's own command, or an installed program.
    const isScript = runner === "make" || runner === "npm" || program.args[0] === "run" || name.includes(":");
    if (!kind || !isScript || flags.length > 0 || (runner !== "make" && NOT_TASKS.has(name))) return undefined;
    const path = posix.join(folder, kind.name);
    const then = kind.scripts(this.contentAt(`${commit}:${path}`) ?? "");
    const scriptsIn = (file: string): Map<string, unknown> | undefined =>
      kind.scripts(readText(join(this.root, file)) ?? "");
    if (!then?.has(name) || !existsSync(join(this.root, path))) return undefined;
    if (this.tracked.some((file) => basename(file) === kind.name && scriptsIn(file)?.has(name) !== false))
      return undefined;
    const [successor] =
      [...(scriptsIn(path) ?? [])].find(([each, body]) => !then.has(each) && body === then.get(name)) ?? [];
    return {
      name,
      successor,
      proof: `${path} had it when the line was written, in ${commit.slice(0, 7)}, and has not now.`,
    };
  }

  /** Where all that the commit took from a path went, if to one place that still exists. */
  private movedTo(path: string, commit: string): string | undefined {
    const changes = this.git("diff-tree", "-r", "-M", "-z", "--name-status", "--diff-filter=R", commit) ?? "";
    const targets = [...changes.matchAll(/R\d+\0([^\0]+)\0([^\0]+)/g)].flatMap(([, from = "", to = ""]) => {
      const rest = from.slice(path.length);
      return `${from}/`.startsWith(`${path}/`) ? (to.endsWith(rest) ? to.slice(0, to.length - rest.length) : "") : [];
    });
    const [target] = targets;
    return target && new Set(targets).size === 1 && existsSync(join(this.root, target)) ? target : undefined;
  }

  private git(...args: string[]): string | undefined {
    return readGit(this.root, args);
  }
}

function lossIn({ file, code, line }: Mention, past: Past): Loss | undefined {
  const commit = past.blame(file.path).get(line)?.commit;
  if (!commit) return undefined;
  const folder = posix.dirname(file.path).replace(/(?:^|\/)\.claude(?:\/.*)?$/, "") || ".";
  const path = pathIn(code.split(/\s/)[0] ?? "");
  return path ? past.lostPath(path, folder, commit) : past.lostScript(code, folder, commit);
}

/** A line goes only where the lost thing is its subject. */
function mended({ file, code, line, isSpan }: Mention, { name, successor }: Loss): Edit[] {
  const old = linesOf(file)[line - 1] ?? "";
  if (!old.includes(code)) return [];
  const at = code.split(/\s/)[0]?.includes(name) ? code.indexOf(name) : code.indexOf(` ${name}`) + 1;
  const renamed = code.slice(0, at) + successor + code.slice(at + name.length);
  const mark = isSpan ? "`" : "";
  if (successor)
    return replaceLine(
      file,
      line,
      old.replaceAll(mark + code + mark, () => mark + renamed + mark),
    );
  const isSubject = isSpan
    ? loneSentence(file, line) && withoutMarker(old).startsWith(`\`${code}\``) && old.split("`").length === 3
    : programsOf(code).length === 1 && !old.endsWith("\\");
  return isSubject ? replaceLine(file, line) : [];
}

export function staleNames({ root, files }: Grounds): Opinion {
  if (!readGit(root, ["rev-parse", "--verify", "HEAD"]))
    return {
      proposals: [],
      unsure: ["Paths and commands that are gone: there is no git history to show what was here."],
    };
  const past = new Past(root);
  const lost = files
    .filter((file) => ownerOf(file) === "project")
    .flatMap((file) => codeIn(file.text).map((named) => ({ ...named, file })))
    .flatMap((mention) => {
      const loss = lossIn(mention, past);
      return loss ? { mention, loss } : [];
    });
  const proposals = [...new Set(lost.map(({ loss }) => loss.name))].flatMap((name): Proposal | [] => {
    const own = lost.filter(({ loss }) => loss.name === name);
    const lines = [...new Map(own.map((each) => [`${each.mention.file.path}:${each.mention.line}`, each]))];
    const [first] = own;
    if (!first) return [];
    const { successor, proof } = first.loss;
    const cited = lines.map(
      ([place, { mention }]) => `${place} ${quoted(linesOf(mention.file)[mention.line - 1] ?? "")}`,
    );
    return {
      kind: "stale",
      path: first.mention.file.path,
      line: first.mention.line,
      text: `\`${name}\` no longer exists. ${successor ? `Write \`${successor}\`.` : "Take it out, or name what replaced it."}`,
      evidence: [...cited.slice(0, SHOWN_LINES), proof],
      edits: lines.flatMap(([, { mention, loss }]) => mended(mention, loss)),
      weight: lines.length,
    };
  });
  return { proposals };
}
