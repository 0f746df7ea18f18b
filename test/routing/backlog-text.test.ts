import { expect, test } from "vitest";
import { decodeText } from "../../src/platform/encoding.ts";
import { backlogAddition } from "../../src/routing/backlog-text.ts";

const LINE = "año — one\n  two";
const added = (text) => backlogAddition(Buffer.from(text), "x");

test.each([
  ["", "BL-001"],
  ["- [BL-013] a\n- [BL-002] b\n", "BL-014"],
  ["- [BL-9] a\n", "BL-10"],
  ["- [BL-999] a\n", "BL-1000"],
  ["- [BL-003] replaces BL-020\n", "BL-021"],
  ["* [x] **[APP-0041]** needs UTF-8 and JIRA-900\n", "APP-0042"],
  ["| BL-007 | a |\n", "BL-008"],
  ["### TASK-3: a\n", "TASK-4"],
  ["- [B12] a\n", "B13"],
  ["- [14] a\n", "15"],
  ["- [bl-004] a\n", "bl-005"],
  ["- [2026-01-05] a\n- [v2](http://x)\n", "BL-001"],
  ["- UTF-8 support\n- SHA-256 sums\n", "BL-001"],
  ["## Legend\n`- [OPS-NNN] text`\n", "OPS-001"],
])("after %j comes %s", (text, id) => {
  expect(added(text).id).toBe(id);
});

test.each([
  ["- [BL-001] a", "\n- [BL-002] x\n"],
  ["- [BL-001] a\r\n  b\r\n", "- [BL-002] x\r\n"],
  ["# Backlog\n\nSome words.\n", "\n- [BL-001] x\n"],
  ["- [BL-001] a\n\n## Legend\n- state: Open\n", "\n## Open\n\n- [BL-002] x\n"],
  ["## Legend\nWords\n\n- [BL-001] a\n", "- [BL-002] x\n"],
  ["## Done\n- [BL-001] a\n", "\n## Open\n\n- [BL-002] x\n"],
])("%j is followed by %j", (text, addition) => {
  expect(added(text).bytes.toString()).toBe(addition);
});

const OLD = "- [BL-001] señal\r\n";

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${OLD}`)],
  ["UTF-16", Buffer.from(`\ufeff${OLD}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${OLD}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(OLD, "latin1")],
])("a backlog in %s stays in it", (_name, old) => {
  const whole = Buffer.concat([old, backlogAddition(old, LINE).bytes]);
  expect(decodeText(whole)).toBe(`- [BL-001] señal\n- [BL-002] ${LINE}\n`);
});
