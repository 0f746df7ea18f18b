// unbash reads only Bash. Agents write simple PowerShell, so tokens and statement ends are enough to find its programs.
import { type Program, programName, type Redirect, UNKNOWN } from "./program.ts";
import { withWrapped } from "./wrappers.ts";

const TOKEN =
  /(?<skip>[ \t\r]+|`\r?\n|<#[\s\S]*?(?:#>|$)|#[^\n]*)|(?<end>&&|\|\||[;\n|{}()])|(?<redirect>[\d*]?>>?(?:&\d)?)|(?<word>@'[\s\S]*?(?:\n'@|$)|@"[\s\S]*?(?:\n"@|$)|(?:'[^']*'?|"(?:`[\s\S]|[^"`])*"?|`.|[^\s;|{}()>'"`])+)|[\s\S]/gy;

const CMDLETS = new Map(
  Object.entries({
    "set-location": "cd",
    "push-location": "cd",
    "pop-location": "popd",
    "remove-item": "rm",
    del: "rm",
    "copy-item": "cp",
    "move-item": "mv",
    "get-content": "cat",
    type: "cat",
    "write-output": "echo",
    "write-host": "echo",
    "set-content": "tee",
    "add-content": "tee",
    "out-file": "tee",
  }),
);

const PARAMETERS = new Map(Object.entries({ "-recurse": ["-r"], "-force": ["-f"], "-append": ["-a"] }));
const VALUED = /^-(?:value|encoding|erroraction|totalcount|tail|head|filter|include|exclude|foregroundcolor)$/i;

function wordValue(word: string, variables: Map<string, string>): string {
  const expand = (text: string): string =>
    text
      .replace(/\$env:te?mp\b/gi, "/tmp")
      .replace(/(?<!`)\$\([^()]{0,200}\)/g, UNKNOWN)
      .replace(/(?<!`)\$([\w:]+)/g, (_, name: string) => variables.get(name) ?? UNKNOWN)
      .replace(/`([\s\S])/g, (_, escaped: string) => (escaped === "n" ? "\n" : escaped));
  if (/^@['"]/.test(word)) {
    const body = word
      .slice(2, -2)
      .replaceAll("\r\n", "\n")
      .replace(/^\n|\n$/g, "");
    return word[1] === "'" ? body : expand(body);
  }
  return word.replace(
    /'((?:''|[^'])*)'?|"((?:`[\s\S]|""|[^"`])*)"?|([^'"]+)/g,
    (_, single?: string, double?: string, bare?: string) =>
      single?.replaceAll("''", "'") ?? expand(double?.replaceAll('""', '"') ?? bare ?? ""),
  );
}

/** A cmdlet as the POSIX program that does the same, so that one table of file effects serves both. */
function asPosix(cmdlet: string, name: string, args: string[]): Pick<Program, "name" | "args" | "input"> {
  const plain = args.filter((arg, index) => !VALUED.test(arg) && !VALUED.test(args[index - 1] ?? ""));
  const mapped = plain.flatMap((arg) => (/^-\w{2}/.test(arg) ? (PARAMETERS.get(arg.toLowerCase()) ?? []) : arg));
  if (args.some((arg) => /^-whatif$/i.test(arg))) return { name: cmdlet, args };
  if (name === "rm") return { name, args: mapped.flatMap((arg) => arg.split(",")).filter(Boolean) };
  const destination = args[args.findIndex((arg) => /^-destination$/i.test(arg)) + 1 || args.length];
  if (destination) return { name, args: [...mapped.filter((arg) => arg !== destination), destination] };
  if (name !== "tee") return { name, args: mapped };
  const [path = UNKNOWN, positionalValue] = mapped.filter((arg) => !arg.startsWith("-"));
  const flag = args.findIndex((arg) => arg.toLowerCase() === "-value");
  const append = cmdlet === "add-content" || mapped.includes("-a") ? ["-a"] : [];
  return { name, args: [...append, path], input: flag === -1 ? positionalValue : args[flag + 1] };
}

interface Statement {
  words: string[];
  redirects: Redirect[];
  text: string;
  before: string;
  after: string;
  nested: boolean;
}

function statementsOf(source: string): Statement[] {
  const statements: Statement[] = [];
  let [words, redirects]: [string[], Redirect[]] = [[], []];
  let [start, depth, before, operator] = [0, 0, "", ""];
  for (const { groups = {}, index } of `${source}\n`.matchAll(TOKEN)) {
    const { end, redirect, word } = groups;
    if (redirect && !redirect.includes("&")) operator = redirect;
    if (word && operator) {
      if (!/^(?:\$null|nul)$/i.test(word))
        redirects.push({ mode: operator.endsWith(">>") ? "append" : "write", path: word });
      operator = "";
    } else if (word) {
      if (words.length === 0) start = index;
      const [, target, value] = words.length === 0 ? (/^(\$[\w:]+)=(.+)/s.exec(word) ?? []) : [];
      words.push(...(target && value ? [target, "=", value] : [word]));
    }
    if (!end) continue;
    const text = source.slice(start, index).trim();
    if (words.length > 0) statements.push({ words, redirects, text, before, after: end, nested: depth > 0 });
    if (words.length > 0 || end !== "\n") before = end;
    depth += end === "{" ? 1 : end === "}" ? -1 : 0;
    [words, redirects] = [[], []];
  }
  return statements;
}

export function parsePowerShell(source: string): Program[] {
  const variables = new Map<string, string>();
  const found: Program[] = [];
  let folders: string[] = [];
  let piped: string | undefined;
  for (const { words, redirects, text, before, after, nested } of statementsOf(source)) {
    const assigned = words[1] === "=" ? /^\$([\w:]+)$/.exec(words[0] ?? "")?.[1] : undefined;
    const rest = words.slice(assigned ? 2 : 0);
    const [path = "", ...args] = rest
      .slice(rest[0] === "&" ? 1 : 0)
      .map((word) => wordValue(word, variables).slice(0, 100_000));
    const literal = /^[@'"$\d]/.test(rest[0] ?? "$");
    if (assigned) variables.set(assigned, literal && args.length === 0 ? path : UNKNOWN);
    const input = before === "|" ? piped : undefined;
    piped = literal ? path : undefined;
    if (literal && redirects.length === 0) continue;
    // A value by itself is printed.
    if (literal) args.unshift(path);
    const cmdlet = literal ? "write-output" : path.toLowerCase();
    const posix = CMDLETS.get(cmdlet);
    const named = posix ? asPosix(cmdlet, posix, args) : { name: programName(cmdlet), args };
    const runs = nested || before === "||" ? "maybe" : before === "&&" ? "on-success" : "always";
    const streams = {
      redirects: redirects.map((each) => ({ ...each, path: wordValue(each.path, variables) })),
      input: named.input ?? input,
    };
    const place = { folders, runs, pipedIn: before === "|", pipedOut: after === "|", background: false } as const;
    found.push(...withWrapped({ ...named, path, text, env: {}, via: [], ...streams, ...place }));
    if (named.name === "popd") folders = folders.slice(0, -1);
    if (named.name === "cd") folders = [...folders.slice(-50), named.args[0] ?? "~"];
  }
  return found;
}
