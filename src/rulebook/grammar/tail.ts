import { LANGUAGES } from "../../rules/code/file-types.ts";
import { type Atoms, isCommand, isPath, takeObjects } from "./atoms.ts";
import { ON_REQUEST } from "./clauses.ts";
import { EXCEPTS, isMadeOf, NARROWS, words } from "./words.ts";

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
  /** Words that seem to limit nothing, but were not understood. */
  unread?: string;
}

/** Words after a rule's object that change nothing about it. */
const IDLE = new RegExp(
  `^(?:${[
    "directly|manually|by hand|yourself|on your own|here|ever|at all|anywhere(?: else)?|again|please|either|first|automatically|proactively|behind|around|lying around|anymore|instead|exclusively|only|anything|always|every time|each time|everywhere|too|or similar|and friends|etc\\.?|period|in any form|of any kind",
    "for (?:any reason|anything|everything|me|you|agents|claude|security(?: reasons)?|safety|consistency)|under any circumstances|in any (?:case|way)|no matter what|(?:on|to|in|from) any branch",
    "(?:in|on|for|to|from|inside|throughout|across|into) (?:this|the|our|my|any) (?:whole |entire )?(?:repo(?:sitory)?|project|app|laptop|mac|computer|system|code ?base|monorepo|workspace|machine|box|checkout|shell|terminal|team)",
    "(?:in|into|to|from) (?:(?:the|our|any|new|your|committed|source|all) )*(?:code|source|files?|commits|diffs?|changes|git|version control)(?: (?:that )?you (?:write|add|touch))?$",
    "(?:for|to|when|while|as) (?:(?:all|any|every|the|our|your|a|new|code|text|file|content) )*(?:(?:package|dependency|env(?:ironment)?) manage\\w+|package (?:operations|installs?|commands)|(?:install\\w*|manag\\w+|add\\w*)(?: (?:packages|dependencies|deps|anything|things))?|packages|dependencies|deps|search\\w*(?: (?:the )?(?:code\\w*|files|repo))?|logging|log|debug\\w*(?: output)?|committing|commits?|pushing|staging(?: files| changes)?|containers|formatting|linting|writing code|test runner)(?: and (?:scripts|running scripts|environments))?$",
  ].join("|")})(?![\\w-])`,
  "i",
);

/** A reason or a stress, as far as its first words tell. */
const EXPLAINS =
  /^(?:\{|no matter|even|since|so|as (?:it|they|this|that|we|i|the)|to (?:bypass|skip|silence|suppress|get|work around|hide|make|stage|fix)|when (?:you )?(?:call|us|run|writ|commit|push|install|stag|search)\w*)(?!\w)/i;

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
  const { objects, rest } = takeObjects(text.slice(place?.[0].length), atoms);
  const globs = objects.map(({ text: glob }) =>
    /^(?:[._]\w{1,6}){1,2}$/.test(glob) && glob.includes(".") ? `*${glob}` : glob,
  );
  if (place && objects.length > 0 && objects.every(isPath))
    return [/^outside/i.test(place[1] ?? "") ? { except: globs } : { files: globs }, rest];
  return IN_TESTS.test(text) ? [{ tests: "only" }, text.replace(IN_TESTS, "")] : undefined;
}

const FURTHER = /^(?:,? (?:or|and|nor) |, |\/)(.+)/i;

/** Reads what follows a rule's object. Whatever is not understood is a condition: that keeps code from overreaching. */
export function readTail(tail: string, atoms: Atoms): Limits {
  let limits: Limits = {};
  for (let rest = tail; ; ) {
    const further = FURTHER.exec(rest)?.[1];
    if (further && !NARROWS.test(further) && !IDLE.test(further) && rest === tail) return { further };
    rest = rest.replace(/^[\s,.]+/, "").trimEnd();
    if (rest === "" || ON_REQUEST.test(rest)) return limits;
    const scope = takeScope(rest, atoms);
    if (scope) [limits, rest] = [{ ...limits, ...scope[0] }, scope[1]];
    else if (IDLE.test(rest)) rest = rest.replace(IDLE, "");
    else
      return { ...limits, [EXPLAINS.test(rest) && !EXCEPTS.test(rest) ? "unread" : "condition"]: atoms.unmask(rest) };
  }
}

const EXCEPTION_WORDS = words(
  "except exception exempt other than apart from it it's they they're that this but only one in under inside for file folder directory use using edit read fine ok okay allowed acceptable permitted you may can",
);
const SPARES: [RegExp, string][] = [
  [/^(?:but )?(?:you (?:can|may) )?(?:read|view)(?:ing)?(?: them| it)?/i, "read"],
  [/^(?:but )?(?:you (?:can|may) )?(?:fix|edit|updat|chang)(?:e|ing)? (?:the )?existing(?: ones| files)?/i, "edit"],
  [/^(?:but )?(?:you (?:can|may) )?(?:(?:add|creat|writ)(?:e|ing)? (?:a )?)?new (?:one|file|migration)s?/i, "create"],
];

/** What an exception allows, or undefined where a word of it is not understood. */
function readException(text: string, atoms: Atoms): Limits | undefined {
  const named = atoms.in(text);
  const [spares = /^/, operation] = SPARES.find(([pattern]) => pattern.test(text)) ?? [];
  const rest = text.replace(new RegExp(`\\b${TESTS}\\b`, "i"), "");
  if (!isMadeOf(rest.replace(spares, ""), EXCEPTION_WORDS)) return undefined;
  if (operation) return named.length === 0 && rest === text ? { spared: [operation] } : undefined;
  if (!named.every((atom) => isPath(atom) || isCommand(atom)) || (named.length === 0 && rest === text))
    return undefined;
  return { tests: rest === text ? undefined : "except", except: named.map((atom) => atom.text) };
}

export function isReadException(text: string, atoms: Atoms): boolean {
  return ON_REQUEST.test(text.replace(/\.$/, "")) || (EXCEPTS.test(text) && readException(text, atoms) !== undefined);
}

/** Reads the clauses and sentences around a rule for exceptions to it. */
export function readExceptions(texts: string[], atoms: Atoms): Limits {
  const exceptions = texts.filter(
    (text) => EXCEPTS.test(text) && !/\bno exceptions?\b/i.test(text) && !ON_REQUEST.test(text.replace(/\.$/, "")),
  );
  return mergeLimits(...exceptions.map((text) => readException(text, atoms) ?? { condition: atoms.unmask(text) }));
}

/** The first to set a limit holds, and exceptions add up. */
export function mergeLimits(...all: Limits[]): Limits {
  const set = all.toReversed().flatMap((limits) => Object.entries(limits).filter(([, value]) => value));
  const [except, spared] = [all.flatMap((each) => each.except ?? []), all.flatMap((each) => each.spared ?? [])];
  return { ...Object.fromEntries(set), ...(except.length > 0 && { except }), ...(spared.length > 0 && { spared }) };
}
