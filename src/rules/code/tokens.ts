import { memoized } from "../../platform/memoized.ts";
import { escapeRegExp } from "../../platform/text.ts";
import { extensionOf, LANGUAGES } from "./file-types.ts";
import type { CodeLine } from "./lines.ts";

/** A piece of code that a rule names, and how to tell a use of it from a mention. */
export interface Token {
  /** Text that every use holds, for a quick first look. */
  stem: string;
  /** How a user would ask for it. */
  spoken: string;
  fits(path: string): boolean;
  isIn(line: CodeLine): boolean;
}

/** Tokens that are also everyday words, by the pattern of their use and the language that has them. */
const KEYWORDS = new Map<string, [use: RegExp, language: string]>([
  [
    "any",
    [
      /(?:[:<|&]\s*|\bas\s+|,\s*(?=any\s*[>\]])|=>\s*|\btype \w+ = )any\b(?![\w(]|<\/| +[a-z]{2,})|\bany\[\]/,
      "typescript",
    ],
  ],
  ["var", [/(?<![\w.-])var\s+[\w{[]/, "javascript"]],
  ["enum", [/(?<![\w.])enum\s+\w+\s*\{/, "typescript"]],
  ["debugger", [/(?<![\w.])debugger\s*(?:;|$)/, "javascript"]],
  ["unsafe", [/\bunsafe\s*(?:\{|fn\b|impl\b)/, "rust"]],
  ["sleep(", [/(?<![\w$])sleep\b(?: *\(| +[\d(])/, ""]],
  ["except:", [/\bexcept\s*:/, "python"]],
]);

/** They live in comments, so a comment that begins with one uses it. */
const DIRECTIVE =
  /^(?:#(?![[!a-z])|\/\/|\/\*|@ts-|@phpstan|eslint-|biome-ignore|prettier-ignore|noqa|nolint|nosec|type: ?ignore|pylint:|rubocop:|swiftlint:|TODO|FIXME|XXX|HACK)/;

function literalUse(text: string): RegExp {
  const isCall = /\((?:\.{3}|…)?\)?$/.test(text);
  const body = text.replace(/;$/, "").replace(/\((?:\.{3}|…)?\)?$/, "");
  const pattern = escapeRegExp(body)
    .replace(/(?<=[\w.])\\\*$/, "\\w*")
    .replace(/ +/g, "\\s*");
  // `print(` is not `self.print(`, but `unwrap()` and `innerHTML` are written without the dot that they follow.
  const standsAlone = /^(?:print|eval|exec|open|exit|panic|alert|fetch|puts|require|fit|xit|dd)$/.test(body);
  const before = /^\w/.test(body) ? (standsAlone ? "(?<![\\w.$])(?<!def |function |fn )" : "(?<![\\w$])") : "";
  return new RegExp(`${before}${pattern}${isCall ? "\\s*\\(" : /\w$/.test(body) ? "(?![\\w$])" : ""}`);
}

function compile(text: string): Token {
  const [keywordUse, language] = KEYWORDS.get(text) ?? [];
  const stem = text.match(/\w+/g)?.sort((a, b) => b.length - a.length)[0] ?? text;
  const fits = (path: string): boolean => !language || (LANGUAGES[language]?.includes(extensionOf(path)) ?? false);
  const spoken = keywordUse ? `\`${text}\`` : text.replace(/^[#/.\s]+|\(.*$/g, "");
  if (DIRECTIVE.test(text)) {
    const directive = literalUse(text.replace(/^(?:#|\/\/|\/\*)\s*|\s*\*\/$/g, "")).source;
    const use = new RegExp(`(?:^|[#/*;-]\\s*)${directive}`);
    return { stem, spoken, fits, isIn: ({ comment }) => use.test(comment.trim()) };
  }
  const use = keywordUse ?? literalUse(text);
  const inStrings = /["']|^SELECT\b|^node:|^@[\w-]+\//i.test(text);
  return {
    stem,
    spoken,
    fits,
    isIn: ({ code, text: whole, comment }) => use.test(inStrings ? whole.replace(comment, "") : code),
  };
}

export const tokenOf = memoized(compile);
