import { unmuted } from "../findings/dismiss.ts";
import { isBreachKey } from "../findings/identity.ts";
import { UserError } from "../platform/errors.ts";
import { type Filed, filedAs, filedWith, formerKey, fullName, looksLikeItem } from "../routing/filed.ts";
import { keysOfDelivery } from "../routing/journal.ts";

export interface NamedFinding {
  /** Of its breaches. */
  keys: string[];
  /** Missing for a key that was never routed. */
  filed?: Filed;
}

/** What a key, a backlog id, an issue's number or its address names. Any other word names nothing. */
export function namedFinding(name: string, cwd: string): NamedFinding | undefined {
  if (isBreachKey(name)) {
    const [filed] = filedWith([name], cwd);
    const former = filed ? undefined : formerKey(name, cwd, unmuted(cwd).rules);
    return former ? { keys: [former], filed: filedWith([former], cwd)[0] } : { keys: [name], filed };
  }
  const items = filedAs(name, cwd);
  const [filed] = items;
  if (items.length > 1)
    throw new UserError(`${name} names ${items.length} items`, `Give one of: ${items.map(fullName).join(", ")}`);
  if (filed) return { keys: keysOfDelivery(filed.delivery), filed };
  if (!looksLikeItem(name)) return undefined;
  throw new UserError(
    `No finding of this project was filed as ${name}`,
    "Only the machine that filed an item knows it. For another project, add --cwd",
  );
}
