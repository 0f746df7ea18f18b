import { LANGUAGES } from "../../rules/code/file-types.ts";
import { type Atoms, isCommand, isPath, takeObjects } from "./atoms.ts";
import { ON_REQUEST } from "./clauses.ts";

/** Where a rule holds, and what about it code cannot settle. */
export interface Limits {
  files?: string[];
  extensions?: string[];
  tests?: "only" | "except";
  /** Paths or commands that are allowed all the same. */
  except?: string[];
  /** Set under a heading about tests, which narrows a ban on text but not one on a command. */
  underTests?: boolean;
  /** What may be done to protected files all the same: "reading them is fine". */
  spared?: string[];
  /** More things that the same ban lists: "or PRs". */
  further?: string;
  condition?: string;
}

/** Words after a rule's object that change nothing about it. */
const IDLE = new RegExp(
  `^(?:${[
    "directly|manually|by hand|yourself|on your own|here|ever|at all|anywhere(?: else)?|again|please|either|first|automatically|proactively|behind|around|lying around|anymore|instead|exclusively|only|anything|always|every time|each time|everywhere|too|or similar|and friends|etc\\.?|period|in any form|of any kind",
    "for (?:any reason|anything|everything|me|you|agents|claude|security(?: reasons)?|safety|consistency)|under any circumstances|in any (?:case|way)|no matter.*|even .*|(?:since|so|as (?:it|they|this|that|we|i|the)) .*|with (?:sed|an editor)|(?:on|to|in|from) any branch",
    "when (?:you )?(?:call|calling|use|using|run|running|invoke|invoking) \\S+$|when (?:writing|you write) (?:a |the )?commit(?: messages?)?$|in (?:the |vue |html )?templates$|when (?:you )?(?:commit|push|install|stage|search)(?: \\w+)?$",
    "(?:in|on|for|to|from|inside|throughout|across|into) (?:this|the|our|my|any) (?:whole |entire )?(?:repo(?:sitory)?|project|app|service|library|crate|package|laptop|mac|computer|system|code ?base|monorepo|workspace|machine|box|checkout|shell|terminal|team)",
    "(?:in|into|to|from) (?:(?:the|our|any|new|your|committed|source|all) )*(?:code|source|files?|commits|diffs?|changes|git|version control)(?: (?:that )?you (?:write|add|touch))?$",
    "to (?:bypass|skip|silence|suppress|get (?:around|past)|work around|dodge|hide|paper over|quiet|make (?:\\S+ ){1,3}(?:pass|go away|green|happy)|stage|fix (?:permission|type|lint))\\b.*",
    "(?:for|to|when|while|as) (?:(?:all|any|every|the|our|your|a|new|python|js|node|code|text|file|content|running|run) )*(?:(?:package|dependency|env(?:ironment)?) manage\\w+|package (?:operations|installs?|commands)|(?:install\\w*|manag\\w+|add\\w*)(?: (?:packages|dependencies|deps|anything|things))?|packages|dependencies|deps|search\\w*(?: (?:the )?(?:code\\w*|files|repo))?|logging|log|debug\\w*(?: output)?|committing|commits?|pushing|staging(?: files| changes)?|containers|formatting|linting|writing code|test runner)(?: and (?:scripts|running scripts|environments))?$",
  ].join("|")})(?![\\w-])`,
  "i",
);

const TESTS = "(?:the |a |any |unit |our )?(?:tests?|specs?)(?: (?:files?|code|suites?|modules?))?";
const LANGUAGE_NAMES = Object.keys(LANGUAGES)
  .map((name) => name.replace(/\+/g, "\\+"))
  .join("|");
const IN_LANGUAGE = new RegExp(
  `^(?:in|to|for|when writing) (?:(?:the|our|any|new|all) )*(${LANGUAGE_NAMES}|ts|js|stylesheets|headers?)(?: (?:code|files?|sources?|scripts))?(?![\\w#+])`,
  "i",
);
const IN_TESTS = new RegExp(`^(?:in|to|inside) ${TESTS}\\b`, "i");
const OUTSIDE_TESTS = new RegExp(`^(?:outside(?: of)? ${TESTS}|in non-test (?:code|files))\\b`, "i");
const IN_PLACE =
  /^(?:(?:in|to|into|from) )?(?:(?:any |the )?(?:code|files?) )?(in|under|inside(?: of)?|within|below|to|outside(?: of)?) /i;

export function extensionsOf(language: string): string[] | undefined {
  const name = language.toLowerCase();
  if (name.startsWith("header")) return ["h", "hpp", "hh", "hxx"];
  return LANGUAGES[{ ts: "typescript", js: "javascript", stylesheets: "css" }[name] ?? name];
}

function takeScope(text: string, atoms: Atoms): [Limits, string] | undefined {
  const language = IN_LANGUAGE.exec(text);
  if (language) return [{ extensions: extensionsOf(language[1] ?? "") }, text.slice(language[0].length)];
  if (OUTSIDE_TESTS.test(text)) return [{ tests: "except" }, text.replace(OUTSIDE_TESTS, "")];
  const place = IN_PLACE.exec(text);
  // "In header files (`*.h`)" is spelled out by its parenthesis.
  const named = text
    .slice(place?.[0].length)
    .replace(/^(?:[\w-]+ ){1,3}\{([^}]*)\}/, (_, list: string) => list.replaceAll("⟧⟦", "⟧, ⟦"));
  const { objects, rest } = takeObjects(named, atoms);
  const globs = objects.map(({ text: glob }) =>
    /^(?:[._]\w{1,6}){1,2}$/.test(glob) && glob.includes(".") ? `*${glob}` : glob,
  );
  if (place && objects.length > 0 && objects.every(isPath))
    return [/^outside/i.test(place[1] ?? "") ? { except: globs } : { files: globs }, rest];
  return IN_TESTS.test(text) ? [{ tests: "only" }, text.replace(IN_TESTS, "")] : undefined;
}

const FURTHER = /^(?:,? (?:or|and|nor) |, |\/)(.+)/i;
export const NARROWS =
  /\b(?:in|on|for|to|with|without|when|if|unless|that|which|where|during|while|until|before|after|from|of|under|outside|between|as|by|is|are|only|but|at|inside)\b/i;

/** Reads what follows a rule's object. Whatever is not understood is a condition: that keeps code from overreaching. */
export function readTail(tail: string, atoms: Atoms): Limits {
  let limits: Limits = {};
  for (let rest = tail; ; ) {
    const further = FURTHER.exec(rest.replace(/^ \{[^}]*\}/, ""))?.[1];
    if (further && !NARROWS.test(further) && !IDLE.test(further) && rest === tail) return { further };
    rest = rest.replace(/^(?:[\s,.]|\{[^}]*\})+/, "").trimEnd();
    if (rest === "" || ON_REQUEST.test(rest)) return limits;
    const scope = takeScope(rest, atoms);
    if (scope) [limits, rest] = [{ ...limits, ...scope[0] }, scope[1]];
    else if (IDLE.test(rest)) rest = rest.replace(IDLE, "");
    else return { ...limits, condition: atoms.unmask(rest) };
  }
}

const EXCEPTS =
  /\b(?:unless|except|exceptions?|exempt|other than|apart from|only (?:if|when|as|for|in)|(?:is|are|'s|'re) (?:\w+ )?(?:fine|ok|okay|(?<!not |never )(?:allowed|acceptable|permitted))|you (?:may|can)(?! ?not|'t)|feel free|last resort|(?:if|when|where) (?:\w+ )?(?:necessary|needed|possible|you must|you have to|unavoidable|required)|if you (?:really |absolutely )?(?:must|need|have)|fall ?back|no longer (?:applies|holds)|was (?:dropped|lifted))\b/i;
const EXCEPTION_WORDS = new RegExp(
  `${EXCEPTS.source}|\\b(?:it|they|that|this|but|the|one|only|is|are|in|under|inside|for|files?|folder|directory|though|and|or|use|using|edit|read|instead|to|only|exception)\\b|⟦\\d+⟧|\\W`,
  "gi",
);

const SPARES: [RegExp, string][] = [
  [/^(?:but )?(?:you (?:can|may) )?(?:read|view)(?:ing)?(?: (?:them|it|is|from)\b|\W*$)/i, "read"],
  [/^(?:but )?(?:you (?:can|may) )?(?:fix|edit|updat|chang)\w* (?:the )?existing\b/i, "edit"],
  [/^(?:but )?(?:you (?:can|may) )?(?:(?:add|creat|writ)\w* (?:a )?)?new \w+/i, "create"],
];

/** Reads the clauses and sentences around a rule for exceptions to it. */
export function readExceptions(texts: string[], atoms: Atoms): Limits {
  const limits: Limits = {};
  for (const text of texts.filter(
    (each) => EXCEPTS.test(each) && !/\bno exceptions?\b/i.test(each) && !ON_REQUEST.test(each.replace(/\.$/, "")),
  )) {
    // "Planning is always fine" is about another action.
    if (/^\w+ing is (?:always )?(?:fine|ok|okay|allowed)\W*$/i.test(text) && !/^read/i.test(text)) continue;
    const spared = SPARES.filter(([pattern]) => pattern.test(text)).map(([, operation]) => operation);
    if (spared[0] === "read" || (spared.length > 0 && !/\b(?:if|when|unless)\b/i.test(text))) {
      limits.spared = [...(limits.spared ?? []), ...spared];
      continue;
    }
    const named = atoms.in(text);
    const testsAside = text.replace(new RegExp(`\\b${TESTS}\\b`, "i"), "");
    const understood =
      testsAside.replace(EXCEPTION_WORDS, "") === "" && named.every((atom) => isPath(atom) || isCommand(atom));
    if (!understood || (named.length === 0 && testsAside === text)) limits.condition ??= atoms.unmask(text);
    if (testsAside !== text) limits.tests = "except";
    if (understood && named.length > 0) limits.except = [...(limits.except ?? []), ...named.map((atom) => atom.text)];
  }
  return limits;
}

export function mergeLimits(...all: Limits[]): Limits {
  return all.reduce((merged, next) => {
    const except = [...(merged.except ?? []), ...(next.except ?? [])];
    return {
      ...next,
      ...Object.fromEntries(Object.entries(merged).filter(([, value]) => value)),
      except: except.length > 0 ? except : undefined,
    };
  }, {});
}
