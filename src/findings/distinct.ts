import { type Aliases, breachName, keysOf, type Occasion, occasionName, type SessionName } from "./identity.ts";

export interface Seen extends Occasion {
  rule: string;
  /** What happened. Two rules that say the same of one call are one rule, worded twice. */
  description?: string;
}

/** One deed, once for each wording of its rule. The first is cited. */
export type Wordings<T> = [T, ...T[]];

/**
 * The one place where repeats are dropped. A call breaks a rule once, however many of its programs do and however
 * many forks repeat it, and a sure breach ends any doubt about it.
 */
export class DistinctBreaches<T extends Seen> {
  private readonly sure = new Set<string>();
  private readonly deeds = new Map<string, Wordings<T>>();
  private readonly doubted = new Map<string, T>();

  /** False for a repeat. */
  add(breach: T, session: SessionName): boolean {
    const name = breachName(breach.rule, breach, session);
    if (this.sure.has(name)) return false;
    this.sure.add(name);
    this.doubted.delete(name);
    const deed = `${occasionName(breach, session)} ${breach.description}`;
    const known = this.deeds.get(deed);
    if (known) known.push(breach);
    else this.deeds.set(deed, [breach]);
    return true;
  }

  /** False for a repeat. */
  doubt(lead: T, session: SessionName): boolean {
    const name = breachName(lead.rule, lead, session);
    if (this.sure.has(name) || this.doubted.has(name)) return false;
    this.doubted.set(name, lead);
    return true;
  }

  breaches(): Wordings<T>[] {
    return [...this.deeds.values()];
  }

  leads(): T[] {
    return [...this.doubted.values()];
  }
}

/** The keys that settle a deed: what the user said of one wording holds for all. */
export function keysOfDeed(wordings: Seen[], session: SessionName, aliases?: Aliases): string[] {
  return wordings.flatMap((seen) => keysOf(seen.rule, seen, session, aliases));
}
