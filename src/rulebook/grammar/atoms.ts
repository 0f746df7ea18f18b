import { isProgram, PLAIN_PROGRAMS, PROSE_NAMES, SUBCOMMANDS } from "./programs.ts";

/** A thing that a rule names: a code span, a quotation, or a bare word that can only be a name. */
export interface Atom {
  text: string;
  from: "code" | "quote" | "bare";
}

export const ATOM = "⟦\\d+⟧";

/** Holds a sentence's code spans and quotations apart, so that the grammar reads only the words around them. */
export class Atoms {
  private readonly atoms: Atom[] = [];

  mask(text: string): string {
    return text
      .replace(/[⟦⟧]/g, "")
      .replace(
        /`([^`]+)`|"([^"]+)"|(?<![\w'])'(\S(?:[^']|'(?=\w)){0,80})'(?!\w)/g,
        (_, code?: string, double?: string, single?: string) => {
          const index = this.atoms.push({
            text: (code ?? double ?? single ?? "").trim(),
            from: code ? "code" : "quote",
          });
          return `⟦${index - 1}⟧`;
        },
      );
  }

  unmask(text: string): string {
    return text.replace(/⟦(\d+)⟧/g, (_, index: string) => `\`${this.atoms[Number(index)]?.text}\``);
  }

  /** With `git commit` and `git push` as plain verbs. */
  spoken(text: string): string {
    return text.replace(/⟦\d+⟧/g, (span) => /^`git (commit|push)`$/.exec(this.unmask(span))?.[1] ?? span);
  }

  in(text: string): Atom[] {
    return [...text.matchAll(/⟦(\d+)⟧/g)].flatMap(([, index]) => this.atoms[Number(index)] ?? []);
  }
}

const BEFORE_OBJECT =
  /^(?:(?:the|a|an|any|either|all|new|plain|bare|raw|direct|stray|leftover|existing|our|your|of|commands?|flags?) )*/i;
const AFTER_OBJECT =
  /^ (?:commands?|flags?|options?|cli|binary|files?|director(?:y|ies)|folders?|dirs?|tree|comments?|statements?|types?|calls?|keywords?|macros?|annotations?|directives?|markers?|casts?|attributes?|declarations?|functions?|tags?|blocks?|suppressions?|operators?|clauses?|client|tool|methods?|assertions?|script|usage)\b/i;
const JOINT = /^(?: ?[,/](?: (?:or|and|nor))?| (?:or|and|nor|and\/or|&))(?: no)? ?/i;
const BARE_NAME =
  /^(?:--?[A-Za-z][\w-]*|@[\w-]+|![a-z]+|TODO|FIXME|XXX|HACK|[\w.*~-]*\/[\w.*/-]*|[\w*-]*(?:\.[\w*-]+)+(?:\(\))?|\w+\(\)|node_modules|LICENSE|CODEOWNERS|Makefile|Dockerfile|[a-z]+[A-Z]\w+|eslint-disable)(?![\w⟦])/;

type Taken = { atom: Atom; length: number };

function bareCommand(text: string): Taken | undefined {
  const [, written = "", tail = ""] = /^([\w-]*\w)((?: [\w.:=-]+)*)/.exec(text) ?? [];
  const name = PROSE_NAMES.get(written.toLowerCase()) ?? written.toLowerCase();
  const known = PLAIN_PROGRAMS.has(name) || (isProgram(name) && /^ (?:commands?|cli)\b/i.test(tail));
  if (!known || (name.length > 5 ? /^[./]\w/ : /^\.\w/).test(text.slice(written.length))) return undefined;
  const words = tail.split(" ").slice(1);
  const end = words.findIndex((word) => !(SUBCOMMANDS.has(word) || /^--?\w|^\.$|^\d+$/.test(word)));
  const rest = ["", ...(end === -1 ? words : words.slice(0, end))].join(" ");
  return { atom: { text: name + rest, from: "bare" }, length: written.length + rest.length };
}

function objectAt(text: string, atoms: Atoms): Taken | undefined {
  const name = /^⟦\d+⟧/.exec(text)?.[0] ?? BARE_NAME.exec(text)?.[0];
  const [atom = { text: name ?? "", from: "bare" }]: Atom[] = atoms.in(name ?? "");
  return bareCommand(text) ?? (name ? { atom, length: name.length } : undefined);
}

/** The list of named things that the text starts with, and the words that follow it. */
export function takeObjects(text: string, atoms: Atoms): { objects: Atom[]; rest: string } {
  const objects: Atom[] = [];
  let rest = text.trim();
  for (let next = rest; ; ) {
    const start = next.replace(BEFORE_OBJECT, "");
    const found = objectAt(start, atoms);
    if (!found) return { objects, rest };
    objects.push(found.atom);
    rest = start.slice(found.length).replace(AFTER_OBJECT, "");
    // "Homebrew (`brew`)" names one thing twice.
    if (found.atom.from === "bare") rest = rest.replace(/^ \{⟦\d+⟧\}/, "");
    next = rest.replace(JOINT, "");
    if (next === rest) return { objects, rest };
  }
}

const FILE_ENDING =
  /\.(?:[cm]?[jt]sx?|jsonc?|ya?ml|toml|lockb?|mdx?|txt|rst|py|rb|go|rs|java|kt|swift|php|cs|c|h|cpp|dart|sql|s?css|html|xml|ini|cfg|conf|env|sh|tf|tfstate|tfvars|pem|key|snap|csv|sum|mod|gradle|plist|pbxproj|proto|prisma|graphql|ipynb|db|sqlite|pot?|nix|resolved|enc|properties|ld|pyi|vue|svelte|\*)$/i;

const NO_PATH = /[\s()<>=:@!#]|^-|^\/\/|^(?:process|import\.meta|Deno|Bun)\.env|^\.(?:only|skip|unwrap|expect|then)$/;
const PATH = /[/]|^\.\w[\w.*-]*$|^\*|^(?:node_modules|LICENSE|README|CHANGELOG|CODEOWNERS|NOTICE|VERSION|\w+file)$/;

export const isPath = ({ text }: Atom): boolean => !NO_PATH.test(text) && (PATH.test(text) || FILE_ENDING.test(text));

/** `ran` says that the rule's own verb is "run" or the like, which makes a command of any word. */
export function isCommand({ text }: Atom, ran: boolean = false): boolean {
  const [first = "", ...rest] = text.replace(/^(?:[A-Z_]+=\S* )+/, "").split(" ");
  if (/^--?[A-Za-z]|^[A-Z_]+=\S*$/.test(first)) return true;
  if (/&&|[|;>(]|\$/.test(text.replace(/<[^<>]*>/g, "")) || !/^[\w./][\w./-]*$/.test(first)) return false;
  if (/\/$|\.(?:json|ya?ml|toml|md|config\.js)$/.test(first)) return false;
  // "Run `tests/ci`" names what to run, not the command that runs it.
  if (/^(?:tests?|specs?|__tests__|e2e)\/(?!.*\.(?:ba)?sh$)/.test(first) && rest.length === 0) return false;
  const script = /^(?:\.\/|bin\/|scripts?\/).*[^/]$/.test(first) && (ran || rest.length > 0);
  const looksRun = /^[a-z]/.test(first) && (ran || rest.some((word) => /^--[a-z]/.test(word)));
  return isProgram(first.split("/").at(-1) ?? "") || script || looksRun;
}
