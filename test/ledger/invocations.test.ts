import fc from "fast-check";
import { expect, test } from "vitest";
import { scanInvocations } from "../../src/ledger/invocations.ts";
import { scanLedger } from "../../src/ledger/read.ts";
import { scratchFolder } from "../support/scratch.ts";
import { LEDGER, use } from "./support.ts";

const essentials = ({ ts, item_type, item_name, session_id, source }) => [ts, item_type, item_name, session_id, source];

test("the quick reader agrees with the full one on whole and on damaged lines", () => {
  const line = JSON.stringify(
    use(scratchFolder(), "deploy", { session_id: "s1", detail: { tool: "Skill", id: "t1" } }),
  );
  const damage = fc.tuple(
    fc.nat(line.length),
    fc.nat(3),
    fc.constantFrom("", '"', "\\", "\\n", "\t", "}", ",", "é", "x", "\u2028"),
  );
  const damaged = fc
    .sample(damage, { seed: 1, numRuns: 5000 })
    .map(([at, cut, text]) => line.slice(0, at) + text + line.slice(at + cut));
  const root = scratchFolder({ [LEDGER]: [line, ...damaged].join("\n") });
  const [quick, full] = [[], []];
  const scan = scanInvocations(root, {}, (event) => quick.push(essentials(event)));
  expect(scan).toEqual(scanLedger(root, {}, (event) => full.push(essentials(event))));
  expect(quick).toEqual(full);
  expect(Math.min(scan.unreadable, quick.length)).toBeGreaterThan(500);
});
