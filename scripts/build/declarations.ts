// Cuts tsc's declaration files down to what one entry point exports, so that no internal type is published.
import { posix } from "node:path";

/** A top-level statement, or one name of an import or a re-export. */
interface Statement {
  /** The name that it declares; `*` for `export * from`. */
  name: string;
  text: string;
  from?: { specifier: string; name: string };
}

const COMMENTS = /\/\*[\s\S]*?\*\//g;
/** tsc starts each top-level statement, and the comment above it, in the first column. */
const STATEMENT = /^(?:\/\*\*(?:[^*]|\*(?!\/))*\*\/\n)?[a-z].*(?:\n[ \t}\])].*)*/gm;
const LINK = /^(import|export) (type )?(?:\{(.*)\}|(\*|\* as \w+|\w+)) from "(.+)";$/;
const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:const enum|\w+) (\w+)/;

function parseStatement(text: string): Statement[] {
  const code = text.replace(COMMENTS, "").trim();
  const [, verb, typeOnly = "", list, whole = "", specifier] = LINK.exec(code) ?? [];
  if (!specifier) return [{ name: DECLARATION.exec(code)?.[1] ?? "", text }];
  if (list === undefined) return [{ name: whole.replace("* as ", ""), text: code, from: { specifier, name: "*" } }];
  return list.split(",").map((entry) => {
    const [name = "", alias = name] = entry
      .trim()
      .replace(/^type /, "")
      .split(" as ");
    return {
      name: alias,
      text: `${verb} ${typeOnly}{ ${entry.trim()} } from "${specifier}";`,
      from: { specifier, name },
    };
  });
}

/** The words of a declaration that can name another: not its strings, properties or parameters. */
function namesIn(text: string): string[] {
  return (
    text
      .replace(COMMENTS, "")
      .replace(/"[^"]*"|\.\w+|\w+\??:/g, " ")
      .match(/\w+/g) ?? []
  );
}

/** The declarations that `entry` needs, by source path. Throws where one needs a package's types. */
export function reachableDeclarations(entry: string, read: (source: string) => string): Map<string, string> {
  const parsed = new Map<string, Statement[]>();
  const kept = new Set<Statement>();

  const follow = (source: string, specifier: string, name: string): void => {
    if (!specifier.startsWith(".")) throw new Error(`A public type in ${source} needs ${specifier}, which users lack`);
    keep(posix.join(posix.dirname(source), specifier), name);
  };
  const keep = (source: string, name: string): void => {
    const statements = parsed.get(source) ?? (read(source).match(STATEMENT) ?? []).flatMap(parseStatement);
    parsed.set(source, statements);
    for (const statement of statements) {
      if (kept.has(statement) || (name !== "*" && statement.name !== name && statement.name !== "*")) continue;
      kept.add(statement);
      if (statement.from) follow(source, statement.from.specifier, statement.from.name);
      else for (const used of namesIn(statement.text)) keep(source, used);
      for (const [, specifier = "", used = "*"] of statement.text.matchAll(/import\("(.+?)"\)(?:\.(\w+))?/g)) {
        follow(source, specifier, used);
      }
    }
  };
  keep(entry, "*");
  const textOf = (statements: Statement[]): string =>
    statements.flatMap((statement) => (kept.has(statement) ? `${statement.text}\n` : [])).join("");
  return new Map([...parsed].map(([source, statements]) => [source, textOf(statements)]));
}
