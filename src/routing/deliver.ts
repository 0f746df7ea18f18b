import type { Config } from "../config/schema.ts";
import { fileFault, UserError } from "../platform/errors.ts";
import { stateFolder, statePath } from "../platform/folders.ts";
import { rememberProject } from "../platform/known-projects.ts";
import { Chain, IN_DOUBT } from "./chain.ts";
import { type Site, siteOf } from "./destination.ts";
import type { Item, Placement } from "./item.ts";
import { closeDelivery, type DoneDelivery, type Journal, type OpenDelivery, saveOpen, withJournal } from "./journal.ts";
import { journalPath } from "./journal-paths.ts";
import { markFiled } from "./withdraw.ts";

export interface Delivered {
  /** Placed by this run, with whatever an interrupted one left. */
  now: DoneDelivery[];
  before: DoneDelivery[];
}

async function deliverOpen(site: Site, journal: Journal, planned: OpenDelivery[]): Promise<Delivered> {
  const { project } = site;
  for (const delivery of planned) saveOpen(project, delivery);
  const before = [...journal.done];
  const chain = new Chain(site);
  const now: DoneDelivery[] = [];
  for (const delivery of [...journal.open, ...planned]) {
    let closed = journal.done.find(({ key }) => key === delivery.key)?.placement;
    if (!closed && journal.wasDone?.(delivery.key)) {
      closed = { destination: "unknown", ref: "its record was damaged", location: journalPath(project, "done") };
      before.push({ ...delivery, placement: closed });
    }
    const outcome =
      closed ??
      (await chain.place(delivery.item, delivery.attempt, (attempt) => saveOpen(project, { ...delivery, attempt })));
    const done = outcome === IN_DOUBT ? undefined : closeDelivery(project, delivery, outcome);
    if (done?.retracted) await markFiled(done);
    const held = {
      destination: "unconfirmed",
      ref: "kept until confirmed",
      location: journalPath(project, "open"),
    };
    if (!closed) now.push({ ...delivery, placement: outcome === IN_DOUBT ? held : outcome });
  }
  return { now, before };
}

/** Under the project's lock: journals what `plan` adds, then delivers everything that is open. */
export async function deliver(site: Site, plan: (journal: Journal) => OpenDelivery[]): Promise<Delivered> {
  try {
    stateFolder();
    if (site.project) rememberProject(site.project);
    return await withJournal(site.project, (journal) => deliverOpen(site, journal, plan(journal)));
  } catch (error) {
    throw new UserError(`Cannot route through ${statePath()}: ${fileFault(error)}`);
  }
}

export interface FiledItem extends Placement {
  key: string;
  /** False where an earlier run had filed it. */
  isNew: boolean;
}

/** Files items of any kind through the chain, each key once. The answers are in the items' order. */
export async function fileItems(items: Item[], where: { cwd?: string; config: Config }): Promise<FiledItem[]> {
  const { now, before } = await deliver(siteOf(where.cwd, where.config), ({ open, done }) => {
    const known = new Set([...open, ...done].map(({ key }) => key));
    const fresh = items.filter(({ key }) => !known.has(key) && known.add(key));
    return fresh.map((item) => ({ v: 1, key: item.key, breaches: [], item }));
  });
  return items.flatMap(({ key }) => {
    const found = [...now, ...before].find((delivery) => delivery.key === key);
    return found ? [{ key, ...found.placement, isNew: now.includes(found) }] : [];
  });
}
