import { expect, it } from "vitest";
import { hashNumber } from "../../src/platform/hash.ts";
import { NumberSet } from "../../src/session/number-set.ts";

it("holds what was added and nothing else, as it grows", () => {
  const hashes = [0, 1, 2 ** 53 - 1, ...Array.from({ length: 9000 }, (_, index) => hashNumber(`id ${index}`))];
  const added = hashes.filter((_, index) => index % 2 === 0);
  const set = new NumberSet();
  for (const hash of added) set.add(hash);
  expect(hashes.filter((hash) => set.has(hash))).toEqual(added);
});
