import { BUILTINS } from "./builtins.ts";
import type { Check } from "./check.ts";
import { KINDS } from "./kinds.ts";

const CHECKS = new Map<string, Check>([...BUILTINS, ...KINDS].map((check) => [check.id, check]));

export function checkById(id: string): Check {
  const check = CHECKS.get(id);
  if (!check) throw new Error(`there is no check ${id}`);
  return check;
}
