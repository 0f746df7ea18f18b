// The ways in which text names an issue or a pull request.
import type { Repository } from "../../platform/git.ts";
import type { Ref } from "./items.ts";

export type Kind = "pull" | "issues";

const ADDRESS = /^https?:\/\/([\w.-]+)\/([\w.-]+)\/([\w.-]+)\/(pull|issues)\/(\d+)\/?$/;
const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]{1,3}(?:([\w.-]{1,39})\/([\w.-]{1,100}))?#(\d+)\b/gi;

/** Reads the web address of an issue or a pull request. That of a comment on one is neither. */
export function parseAddress(address: string, kind: Kind): Ref | undefined {
  const [, host, owner, name, found, number] = ADDRESS.exec(address) ?? [];
  if (!host || !owner || !name || found !== kind) return undefined;
  return { host: host.toLowerCase(), owner, name, number: Number(number) };
}

/** The issues that a pull request's body promises to close. */
export function closedIssues(body: string, { host, owner, name }: Repository): Ref[] {
  return [...body.matchAll(CLOSING)].map((match) => ({
    host,
    owner: match[1] ?? owner,
    name: match[2] ?? name,
    number: Number(match[3]),
  }));
}

const NAMED_NUMBER = /(?:^|[/_-])(?:(?:issues?|gh)[/_-]?|#)(\d{1,7})(?=$|[/_-])/i;
/** A number that leads a part of the name, unless more digits make it a date or a version. */
const LEADING_NUMBER = /(?:^|\/)([1-9]\d{0,6})(?=$|[/_-](?!\d+(?:$|[/_.-])|x$|q[1-4]\b))/i;
const NOT_ISSUE_WORK = /^(?:releases?|versions?|v|stable|support|dependabot|renovate|backport|sprint|pr|pull)\//i;

/** The issue in a branch name such as `12-login`, `fix/12-login` or `issue-12`. */
export function issueInBranch(branch: string): number | undefined {
  if (NOT_ISSUE_WORK.test(branch)) return undefined;
  return Number((NAMED_NUMBER.exec(branch) ?? LEADING_NUMBER.exec(branch))?.[1]) || undefined;
}
