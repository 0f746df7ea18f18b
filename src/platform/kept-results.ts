// Slow work whose result follows from its inputs alone, kept in the temp folder for later runs and other threads.
import { join } from "node:path";
import { privateTempFolder } from "./folders.ts";
import { parseSealed, type Sealed, seal, sealingKey, unseal } from "./sealed.ts";
import { type Format, readStored, writeStored } from "./store.ts";

const RESULT: Format<Sealed> = { holds: "a kept result", cache: true, parser: parseSealed };

let keeping = false;

/** Off until a program asks, since the library writes nothing. */
export function keepResults(): void {
  keeping = true;
}

function quietly<Value>(attempt: () => Value): Value | undefined {
  try {
    return attempt();
  } catch {
    // What is not kept is worked out again.
    return undefined;
  }
}

/** `compute` may look at nothing but `inputs`. Both they and its result are plain JSON. */
export function keptResult<Inputs, Value extends object>(
  name: string,
  compute: (inputs: Inputs) => Value,
): (inputs: Inputs) => Value {
  return (inputs) => {
    if (!keeping) return compute(inputs);
    const key = sealingKey(name, JSON.stringify(inputs));
    // One byte picks the file, so that the folder cannot grow past 256 of each name.
    const path = (): string => join(privateTempFolder("results"), `${name}-${key[0]}.json`);
    const kept = quietly(() => {
      const sealed = readStored(path(), RESULT);
      return sealed && unseal<Value>(key, sealed);
    });
    if (kept) return kept;
    const value = compute(inputs);
    quietly(() => writeStored(path(), RESULT, seal(key, value)));
    return value;
  };
}
