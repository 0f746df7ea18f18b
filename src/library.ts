// What `import` and `require` give. The build derives the published types from these lines.

export { type CheckOptions, check } from "./findings/check.ts";
export type { AuditResult, Evidence, Finding, Lead, Observation } from "./findings/result.ts";
export { append } from "./ledger/append.ts";
export type { EventFields, LedgerEvent, TimeWindow } from "./ledger/event.ts";
export { eventFromHook } from "./ledger/from-hook.ts";
export { type ItemUsage, type LedgerSummary, query, summary } from "./ledger/query.ts";
export { readEvents } from "./ledger/read.ts";
export { type UnusedItem, type UnusedOptions, unused } from "./ledger/unused.ts";
