/** A file may import from its own layer and from those after it. */
const LAYERS = [
  /^(?:hooks|monitors|scripts)\/|^src\/library\.ts$/,
  /^src\/(?!session\/|shell\/|platform\/)/,
  /^src\/session\//,
  /^src\/shell\//,
  /^src\/platform\//,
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
  const layerOf = (file: string): number => LAYERS.findIndex((layer) => layer.test(file));
  const faults = [...graph].flatMap(([file, imports]) =>
    imports.filter((target) => layerOf(target) < layerOf(file)).map((target) => `${file} must not import ${target}`),
  );
  const done = new Set<string>();
  for (const file of graph.keys()) {
    const cycle = cycleThrough(graph, [file], done);
    if (cycle) return [...faults, `cycle: ${cycle.join(" → ")}`];
  }
  return faults;
}
