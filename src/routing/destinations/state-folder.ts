import { join } from "node:path";
import { isFile, readUtf8, writeAtomic } from "../../platform/files.ts";
import { statePath } from "../../platform/folders.ts";
import { shortHash } from "../../platform/hash.ts";
import type { Arrival, Deliver, Destination } from "../destination.ts";
import type { Item } from "../item.ts";

export function keptFindingsFolder(): string {
  return statePath("findings");
}

function arrival(folder: string, item: Item): Arrival {
  const path = join(folder, `${shortHash(item.key)}.md`);
  return { ref: path, location: path };
}

/** The floor: it takes whatever no other rung would. */
export const stateFolderFloor: Destination = {
  name: "state",
  target: keptFindingsFolder,
  async open(folder): Promise<Deliver> {
    return async (item, begin) => {
      begin();
      writeAtomic(arrival(folder, item).location, `# ${item.title}\n\n${item.body}\n`, 0o600);
      return arrival(folder, item);
    };
  },
  async find(item, { target }): Promise<Arrival | undefined> {
    return isFile(arrival(target, item).location) ? arrival(target, item) : undefined;
  },
  async mark(_key, { location }, state): Promise<boolean> {
    const text = readUtf8(location)?.replace(/^\*\*State\*\*: \w+\n\n/, "");
    if (text) writeAtomic(location, state === "Open" ? text : `**State**: ${state}\n\n${text}`, 0o600);
    return Boolean(text);
  },
};
