// Seeded filler that costs a JSON parser what real text does: line feeds, tabs, quotes and a little Unicode.

const NAMES = "order cart price user session token cache query item total invoice stock route retry limit".split(" ");
const WORDS =
  "the a this that now next then it handler module test value branch error case result helper reads returns needs keeps calls moves before after with without when so because and of in for".split(
    " ",
  );
const POOL_CHARS = 400_000;

export type Random = () => number;

/** Mulberry32. */
export function seeded(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function pick<T>(random: Random, choices: readonly T[]): T {
  return choices[Math.floor(random() * choices.length)] as T;
}

export const nameOf = (random: Random): string => pick(random, NAMES);

/** Most texts are short and a few are very long: the median is about half the mean. */
function pool(line: (random: Random) => string): (random: Random, meanChars: number) => string {
  const filling = seeded(0);
  const lines: string[] = [];
  for (let size = 0; size < POOL_CHARS; size += lines.at(-1)?.length ?? 0) lines.push(line(filling));
  const text = lines.join("");
  return (random, meanChars) => {
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    const length = Math.min(meanChars * Math.exp(1.1 * normal - 0.6), POOL_CHARS / 4);
    const start = text.indexOf("\n", (random() * POOL_CHARS) / 2) + 1;
    return text.slice(start, text.indexOf("\n", start + length));
  };
}

export const code = pool((random) => {
  const [a, b, c] = [nameOf(random), nameOf(random), nameOf(random)];
  if (random() < 0.01) return `\t// ${a} → ${b}\n`;
  return pick(random, [
    `import { ${a} } from "./${b}.ts";\n`,
    `export function ${a}Of(${b}: string, ${c}: number) {\n`,
    `\tconst ${a} = await ${b}.find({ ${c}: "${a}-${b}" });\n`,
    `\tif (!${a}) throw new Error("no ${b} for this ${c}");\n`,
    `\treturn ${a}.map((${b}) => ${b}.${c});\n}\n\n`,
  ]);
});

export const prose = pool((random) => {
  const words = Array.from({ length: 8 + random() * 10 }, () => pick(random, WORDS));
  return `The ${nameOf(random)} ${words.join(" ")}${random() < 0.1 ? " — as before" : ""}.\n`;
});

export const log = pool(
  (random) =>
    `src/${nameOf(random)}/${nameOf(random)}.ts:${Math.ceil(random() * 400)}:  ${nameOf(random)} is in use${random() < 0.02 ? " ✓" : ""}\n`,
);

export const base64 = pool(
  (random) => `${Buffer.from(Array.from({ length: 60 }, () => random() * 256)).toString("base64")}\n`,
);
