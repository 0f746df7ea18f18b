// Finding what was filed again, by the name that a person has for it: `BL-014`, `#128`, an address or a key.
import { keyOf, splitName } from "../findings/identity.ts";
import { otherProjects } from "../platform/known-projects.ts";
import { pathWithin } from "../platform/portable-path.ts";
import { findProject, folderNow, lastingCheckout } from "../platform/project.ts";
import { aliasesOf } from "../rulebook/aliases.ts";
import type { Rule } from "../rulebook/rule.ts";
import { type DoneDelivery, keysOfDelivery, readJournal, rulesOfDeliveries } from "./journal.ts";

export interface Filed {
  /** A folder of the project whose session it came from, where that is on this machine. */
  root?: string;
  /** That is not the project in which it was looked for. */
  isForeign: boolean;
  delivery: DoneDelivery;
}

const isInBacklog = ({ delivery }: Filed): boolean => delivery.placement.destination.endsWith("backlog");

/** Such as `BL-014` or `#128`. */
function shortName(filed: Filed): string {
  const { ref } = filed.delivery.placement;
  return isInBacklog(filed) ? ref.slice(ref.indexOf(" ") + 1) : ref;
}

/** It names one item among all backlogs and repositories. */
export function fullName(filed: Filed): string {
  const { location } = filed.delivery.placement;
  return isInBacklog(filed) ? `${folderNow(location)}:${shortName(filed)}` : location;
}

/** A shell takes `#128` for a comment, so `128` names it too. Letter case and leading zeros do not matter. */
const plain = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/^#/, "")
    .replace(/(?<!\d)0+(?=\d+$)/, "");

function filedFrom(root: string | undefined, isForeign: boolean): Filed[] {
  const { done } = readJournal(root === undefined ? undefined : findProject(root));
  return done.flatMap((delivery) => (delivery.breaches.length > 0 ? { root, isForeign, delivery } : []));
}

/** The findings of every project, those of the one at `cwd` apart. */
function allFiled(cwd: string): { own: Filed[]; others: Filed[] } {
  const own = filedFrom(cwd, false);
  return { own, others: [...otherProjects(cwd), undefined].flatMap((root) => filedFrom(root, true)) };
}

/** Whether a word has the form of an item's name, whether or not there is such an item. */
export function looksLikeItem(name: string): boolean {
  return /^#?\d+$|^[A-Z]+-?\d+$|^bl-\d+$|[/\\ ]/.test(name);
}

/** More than one where two backlogs or repositories have that id. */
export function filedAs(name: string, cwd: string): Filed[] {
  const { own, others } = allFiled(cwd);
  const checkout = lastingCheckout(findProject(cwd)) ?? cwd;
  const isNamed = (filed: Filed): boolean =>
    [shortName(filed), filed.delivery.placement.ref, fullName(filed)].map(plain).includes(plain(name));
  const liesHere = ({ delivery }: Filed): boolean =>
    pathWithin(checkout, folderNow(delivery.placement.location)) !== undefined;
  const near = [...own, ...others.filter((filed) => isInBacklog(filed) && liesHere(filed))].filter(isNamed);
  // Every project has a BL-001 of its own, and this one's user does not mean that.
  const isShared = (filed: Filed): boolean =>
    filed.delivery.placement.destination !== "backlog" || fullName(filed) === name;
  const named = near.length > 0 ? near : others.filter((filed) => isNamed(filed) && isShared(filed));
  // A backlog that was cleared gives its ids again, and the newest is the one in the file.
  const oldestFirst = named.toSorted((a, b) => (a.delivery.at ?? 0) - (b.delivery.at ?? 0));
  return [...new Map(oldestFirst.map((filed) => [fullName(filed), filed])).values()];
}

/** The items that hold a breach, this project's first. */
export function filedWith(keys: string[], cwd: string): Filed[] {
  const { own, others } = allFiled(cwd);
  return [...own, ...others].filter(({ delivery }) => keysOfDelivery(delivery).some((key) => keys.includes(key)));
}

/** The key under which this project filed a breach whose rule has had another id since. */
export function formerKey(key: string, cwd: string, rules: Rule[]): string | undefined {
  const { done } = readJournal(findProject(cwd));
  const aliases = Object.entries(aliasesOf(rules, rules, rulesOfDeliveries(done)));
  const name = done
    .flatMap(({ breaches }) => breaches)
    .find((breach) => {
      const [old, occasion] = splitName(breach);
      return aliases.some(([id, former]) => former.includes(old) && keyOf(`${id} ${occasion}`) === key);
    });
  return name && keyOf(name);
}
