/** A file may import from its own row and from those below it. docs/architecture.md has the same table. */
const ROWS = [
  ["hooks", "monitors", "scripts", "src/library.ts"],
  ["src/cli"],
  ["src/doctor", "src/telemetry"],
  ["src/close"],
  ["src/advise", "src/guard"],
  ["src/report"],
  ["src/ledger", "src/trail", "src/trace", "src/monitors"],
  ["src/routing"],
  ["src/auditor", "src/compile"],
  ["src/headless"],
  ["src/findings"],
  ["src/engine"],
  ["src/rulebook"],
  ["src/rules"],
  ["src/session"],
  ["src/shell"],
  ["src/config", "src/github"],
  ["src/platform"],
];

export type ImportGraph = Map<string, string[]>;

function cycleThrough(graph: ImportGraph, path: string[], done: Set<string>): string[] | undefined {
  const file = path.at(-1) ?? "";
  if (path.indexOf(file) < path.length - 1) return path.slice(path.indexOf(file));
  if (done.has(file)) return undefined;
  for (const next of graph.get(file) ?? []) {
    const cycle = cycleThrough(graph, [...path, next], done);
    if (cycle) return cycle;
  }
  done.add(file);
  return undefined;
}

/** Each import that points the wrong way, and the first cycle. */
export function importFaults(graph: ImportGraph): string[] {
  const rowOf = (file: string): number =>
    ROWS.findIndex((row) => row.some((folder) => `${file}/`.startsWith(`${folder}/`)));
  const faults = [...graph].flatMap(([file, imports]) =>
    rowOf(file) === -1
      ? [`${file} is in no row of the layout`]
      : imports.filter((target) => rowOf(target) < rowOf(file)).map((target) => `${file} must not import ${target}`),
  );
  const done = new Set<string>();
  for (const file of graph.keys()) {
    const cycle = cycleThrough(graph, [file], done);
    if (cycle) return [...faults, `cycle: ${cycle.join(" → ")}`];
  }
  return faults;
}
