// One item goes by several names: `deploy`, `/deploy`, `ops:deploy`.

export interface Named {
  name: string;
  /** Other names that the host accepts for it. */
  aliases?: string[];
}

export function plainName(name: string): string {
  return name.normalize().trim().replace(/^\//, "").toLowerCase();
}

/** Whether two names can mean one item: `deploy` can be `ops:deploy`, but `web:deploy` cannot. */
export function canBeSame(a: string, b: string): boolean {
  const [first, second] = [plainName(a), plainName(b)];
  return first === second || first.endsWith(`:${second}`) || second.endsWith(`:${first}`);
}

/** The items that a name can mean. One that has exactly this name hides the others. */
export function itemsNamed<Item extends Named>(name: string, items: Item[]): Item[] {
  const exact = items.filter((item) => plainName(item.name) === plainName(name));
  if (exact.length > 0) return exact;
  return items.filter((item) => [item.name, ...(item.aliases ?? [])].some((known) => canBeSame(known, name)));
}
