import type { Scope } from "../findings/result.ts";
import { fileFault } from "../platform/errors.ts";
import { type Attempt, type Deliver, type Destination, Refused, type Site } from "./destination.ts";
import { DESTINATIONS } from "./destinations.ts";
import type { Item, Placement } from "./item.ts";

/** How long an attempt may stay in doubt. After that, filing twice is better than never. */
const DOUBT_MS = 24 * 60 * 60_000;

/** The item may have arrived, and its destination cannot say. */
export const IN_DOUBT = "in-doubt";
type Outcome = Placement | typeof IN_DOUBT;

export interface Rung {
  destination: string;
  target: string;
  /** Why it can take nothing now. */
  fault?: string;
}

/** Walks the destinations for one run. A target is asked once, so one that hangs costs one wait. */
export class Chain {
  private readonly opened = new Map<string, Promise<Deliver | string>>();
  private readonly site: Site;

  constructor(site: Site) {
    this.site = site;
  }

  /** The rungs for a scope, each checked and none written to. */
  async survey(scope: Scope): Promise<Rung[]> {
    const rungs: Rung[] = [];
    for (const { destination, target } of this.rungs(scope)) {
      const opened = await this.open(destination, target);
      rungs.push({ destination: destination.name, target, ...(typeof opened === "string" && { fault: opened }) });
    }
    return rungs;
  }

  /** Settles an earlier attempt, else files the item at the first rung that takes it. */
  async place(item: Item, earlier: Attempt | undefined, record: (attempt: Attempt) => void): Promise<Outcome> {
    const settled = earlier && (await this.settle(item, earlier));
    if (settled) return settled;
    const passed: string[] = [];
    for (const { destination, target } of this.rungs(item.scope)) {
      const outcome = await this.tryRung(item, destination, target, record);
      if (outcome === IN_DOUBT) return outcome;
      if (!("fault" in outcome)) return passed.length > 0 ? { ...outcome, passed } : outcome;
      passed.push(`${target}: ${outcome.fault}`);
    }
    throw new Error(passed.join("; "));
  }

  private rungs(scope: Scope): { destination: Destination; target: string }[] {
    return DESTINATIONS.flatMap((destination) => {
      const target = destination.target(scope, this.site);
      return target ? [{ destination, target }] : [];
    });
  }

  private open(destination: Destination, target: string): Promise<Deliver | string> {
    const opened = this.opened.get(target) ?? destination.open(target, this.site).catch(fileFault);
    this.opened.set(target, opened);
    return opened;
  }

  private async tryRung(
    item: Item,
    destination: Destination,
    target: string,
    record: (attempt: Attempt) => void,
  ): Promise<Outcome | { fault: string }> {
    const deliver = await this.open(destination, target);
    if (typeof deliver === "string") return { fault: deliver };
    let attempt: Attempt | undefined;
    try {
      const arrival = await deliver(item, (id) => {
        attempt = { destination: destination.name, target, at: Date.now(), id };
        record(attempt);
      });
      return { destination: destination.name, ...arrival };
    } catch (error) {
      const settled = attempt && !(error instanceof Refused) ? await this.settle(item, attempt) : undefined;
      if (typeof settled !== "object") this.opened.set(target, Promise.resolve(fileFault(error)));
      return settled ?? { fault: fileFault(error) };
    }
  }

  private async settle(item: Item, attempt: Attempt): Promise<Outcome | undefined> {
    try {
      const destination = DESTINATIONS.find(({ name }) => name === attempt.destination);
      const arrival = await destination?.find(item, attempt, this.site);
      return arrival && { destination: attempt.destination, ...arrival };
    } catch {
      return Date.now() - attempt.at < DOUBT_MS ? IN_DOUBT : undefined;
    }
  }
}
