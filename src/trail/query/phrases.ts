// The phrases that a search understands. The first that fits wins, so longer ones come first.

import { DATE, lastDays, spanOf } from "../../platform/dates.ts";
import { UserError } from "../../platform/errors.ts";
import { CRITICS, plainVerdict } from "../critics/verdicts.ts";
import { APPROVALS, FILLER, VETOES } from "../words.ts";
import type { Criterion } from "./criteria.ts";

interface Phrase {
  /** Matched, whatever the case, against words with single spaces between them. */
  pattern: string;
  /** Saves compiling the pattern for a query that cannot hold it. */
  needs: RegExp;
  /** The criteria, of which any one will do. None where the words turn out not to be this phrase. */
  read(groups: string[], now: number): Criterion[];
}

const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const COUNT = String.raw`(\d{1,6}|${NUMBERS.join("|")})`;
const ROUNDS = "(?:iterations?|rounds?)";
const VERDICT = `(${[...APPROVALS, ...VETOES].join("|")})`;
const NAME = String.raw`[a-z][\w-]{0,39}`;
const NAMES = `(${NAME}(?:(?: critic)? or ${NAME}){0,5})`;
const KNOWN = `(${CRITICS.join("|")})`;
const PATH = '("[^"]+"|[^ ]+)';
const DAYS: Record<string, number> = { day: 1, week: 7, month: 30, year: 365 };

/** The least and the most that each allows, as a distance from the count. */
const COMPARISONS: [words: string, least: number, most: number][] = [
  [">=|≥|at least", 0, Infinity],
  ["<=|≤|at most|no more than|up to", -Infinity, 0],
  [">|more than|greater than|over|above", 1, Infinity],
  ["<|fewer than|less than|under|below", -Infinity, -1],
  ["==?|exactly|", 0, 0],
];

const countOf = (word: string = ""): number => (/\d/.test(word) ? Number(word) : NUMBERS.indexOf(word.toLowerCase()));

function rounds(pattern: string, bounds: (first: number, second: number) => [number, number]): Phrase {
  const read = (groups: string[]): Criterion[] => {
    const [min, max] = bounds(countOf(groups[0]), countOf(groups[1]));
    return [{ type: "iterations", min, max }];
  };
  return { pattern, needs: /iteration|round/i, read };
}

function time(pattern: string, bounds: (groups: string[], now: number) => { from: number; to: number }): Phrase {
  const read = (groups: string[], now: number): Criterion[] => {
    const { from, to } = bounds(groups, now);
    if (from > to) throw new UserError(`${groups[0]} is after ${groups[1]}`, "Put the earlier date first");
    return [{ type: "time", from, to }];
  };
  return { pattern: pattern.replaceAll("DATE", `(${DATE})`), needs: /\d\d|day|last|past/i, read };
}

function verdicts(pattern: string, order: "names first" | "verdict first"): Phrase {
  const read = (groups: string[]): Criterion[] => {
    const [names = "", word] = order === "names first" ? groups : [groups[1], groups[0]];
    const critics = names.toLowerCase().split(/(?: critic)? or /);
    // "with critic vetoes" names no critic.
    if (critics.some((name) => FILLER.has(name) || /^(?:no|not|without)$/.test(name))) return [];
    return critics.map((critic) => ({ type: "verdict", critic, verdict: word && plainVerdict(word) }));
  };
  return { pattern, needs: /critic|veto|reject|approv|block|fail|pass|accept|object/i, read };
}

function files(pattern: string, looksRight: RegExp): Phrase {
  const read = ([path = ""]: string[]): Criterion[] =>
    looksRight.test(path) ? [{ type: "file", pattern: path.replace(/^["'`@]|["'`]$/g, "") }] : [];
  return { pattern, needs: /[/\\*.]/, read };
}

export const PHRASES: Phrase[] = [
  time("(?:from |between )?DATE(?: (?:to|and|until|through|-|–) | ?\\.\\. ?)DATE", ([first = "", last = ""], now) => ({
    from: spanOf(first, now).from,
    to: spanOf(last, now).to,
  })),
  time("(?:since|from|on or after) DATE", ([date = ""], now) => ({ from: spanOf(date, now).from, to: Infinity })),
  time("after DATE", ([date = ""], now) => ({ from: spanOf(date, now).to + 1, to: Infinity })),
  time("(?:until|through|up to|on or before) DATE", ([date = ""], now) => ({
    from: -Infinity,
    to: spanOf(date, now).to,
  })),
  time("before DATE", ([date = ""], now) => ({ from: -Infinity, to: spanOf(date, now).from - 1 })),
  time("DATE", ([date = ""], now) => spanOf(date, now)),
  time(String.raw`(?:since )?(?:last|past) (?:(\d{1,3}) )?(day|week|month|year)s?`, ([count = "1", unit = ""], now) =>
    lastDays(Number(count) * (DAYS[unit.toLowerCase()] ?? 1), now),
  ),

  rounds(`(?:between )?${COUNT}(?: (?:to|and) |-|\\.\\.)${COUNT} ${ROUNDS}`, (min, max) => [min, max]),
  rounds(`${COUNT}(?:\\+| or more) ${ROUNDS}`, (min) => [min, Infinity]),
  rounds(`${COUNT} ${ROUNDS} or more`, (min) => [min, Infinity]),
  rounds(`${COUNT} or (?:fewer|less) ${ROUNDS}`, (max) => [0, max]),
  ...COMPARISONS.flatMap(([words, least, most]) =>
    [`(?:${words}) ?${COUNT} ${ROUNDS}`, `${ROUNDS}(?: count)? ?(?:${words}) ?${COUNT}`].map((pattern) =>
      rounds(pattern, (count) => [Math.max(0, count + least), count + most]),
    ),
  ),

  verdicts(`${NAMES}[ _-]critic(?:'?s)? (?:has |had )?${VERDICT}`, "names first"),
  verdicts(`${VERDICT} (?:by|from) (?:the )?${NAMES}[ _-]critics?`, "verdict first"),
  verdicts(`${VERDICT} (?:by|from) (?:the )?${KNOWN}`, "verdict first"),
  verdicts(`${KNOWN} (veto\\w{0,2}|reject\\w{0,4}|approv\\w{1,3})`, "names first"),
  verdicts(`${NAMES}[ _-]critics?`, "names first"),
  {
    pattern: "veto(?:s|es|ed)?|reject(?:ions?|ed)",
    needs: /veto|reject/i,
    read: () => [{ type: "verdict", verdict: "veto" }],
  },
  { pattern: "approvals", needs: /approv/i, read: () => [{ type: "verdict", verdict: "approve" }] },
  { pattern: "approved", needs: /approv/i, read: () => [{ type: "status", status: "approved" }] },

  files(
    `(?:changes? (?:to|in|of)|changed|changing|touch(?:ed|ing)|modif(?:ied|ying)|edit(?:ed|ing|s to)|files?) ${PATH}`,
    /[/\\*]|\.\w/,
  ),
  // On its own, Node.js is a word and login.ts is a file.
  files(PATH, /[/\\*]|^(?![A-Z]\w+\.js$)[\w.-]{0,80}\w\w\.[a-z]{1,5}$/),
];
