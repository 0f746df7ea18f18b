// What audits with nobody there may still cost today.
import * as z from "zod/mini";
import { statePath } from "../platform/folders.ts";
import { type Format, updateStored } from "../platform/store.ts";

const spentSchema = z.object({ day: z.string(), usd: z.number() });
const SPENT: Format<z.output<typeof spentSchema>> = { holds: "what today's audits cost", parser: spentSchema };

/** Below this an audit would be stopped before its answer, and the money lost. */
const LEAST_USEFUL_SHARE = 0.25;

async function spend(amountGiven: (spent: number) => number): Promise<number> {
  const day = new Date().toDateString();
  let amount = 0;
  await updateStored(statePath("spent.json"), SPENT, (stored) => {
    const spent = stored?.day === day ? stored.usd : 0;
    amount = amountGiven(spent);
    return { day, usd: Math.max(0, spent + amount) };
  });
  return amount;
}

/** Sets aside what one audit may cost, so that sessions that end together cannot pass the limit. 0 where it is used up. */
export function reserve(wanted: number, daily: number): Promise<number> {
  return spend((spent) =>
    daily - spent < Math.min(wanted, daily) * LEAST_USEFUL_SHARE ? 0 : Math.min(wanted, daily - spent),
  );
}

export async function settleReserve(reserved: number, cost: number): Promise<void> {
  await spend(() => cost - reserved);
}
