import { eventFromHook } from "../src/ledger/from-hook.ts";
import { runHook } from "../src/platform/hook.ts";

runHook("ledger", async ({ fields, cwd }): Promise<undefined> => {
  const event = eventFromHook(fields);
  if (event) await (await import("../src/ledger/collect.ts")).collect(event, cwd);
});
