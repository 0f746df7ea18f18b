import { readText } from "../platform/files.ts";
import { fromHome } from "../platform/folders.ts";
import { asObject, isObject, type JsonObject } from "../platform/json.ts";
import { MAX_CONFIG_BYTES } from "../platform/limits.ts";
import { type ConfigFile, configFiles } from "./files.ts";
import { type ParsedConfig, parseConfigText, removeKey, validateConfig } from "./parse.ts";
import { type Config, configSchema, USER_ONLY } from "./schema.ts";

export interface ConfigLayer extends ConfigFile, ParsedConfig {}

export interface LoadedConfig {
  config: Config;
  /** The files that were found, weakest first. */
  layers: ConfigLayer[];
  warnings: string[];
}

/** Lists that a project adds to. Any other list is replaced. */
const ADDITIVE = new Set(["enable", "disable", "checks"]);

function merge(under: JsonObject, over: JsonObject): JsonObject {
  const merged = { ...under };
  for (const [key, value] of Object.entries(over)) {
    const old = merged[key];
    if (isObject(old) && isObject(value)) merged[key] = merge(old, value);
    else merged[key] = ADDITIVE.has(key) && Array.isArray(old) ? old.concat(value) : value;
  }
  return merged;
}

function dropUntrusted(layer: ConfigLayer): string[] {
  return USER_ONLY.flatMap((entry) => {
    const [name = "", barredValue] = entry.split("=");
    const keys = name.split(".");
    const value = keys.reduce<unknown>((inner, key) => asObject(inner)[key], layer.values);
    if (value === undefined || (barredValue !== undefined && String(value) !== barredValue)) return [];
    removeKey(layer.values, keys);
    const what = entry.replace("=", ": ");
    return `${layer.path}:${layer.lineOf(keys)}: \`${what}\` is ignored in a project's config. Set it in your own`;
  });
}

/** Any value but `github` means `file`, so a slip would send findings elsewhere without a word. */
function unknownStore({ path, values, lineOf }: ConfigLayer): string[] {
  const { store } = asObject(values.backlog);
  if (typeof store !== "string" || /^(?:file|github)$/i.test(store.trim())) return [];
  return [`${path}:${lineOf(["backlog", "store"])}: \`backlog.store\` is neither github nor file, so it means file`];
}

const fromDisk = ({ path }: ConfigFile): string | undefined => readText(path, MAX_CONFIG_BYTES);

/** The project's config over the user's, with defaults. Throws a UserError that names the line of a wrong value. */
export function loadConfig(cwd: string | undefined, read: typeof fromDisk = fromDisk): LoadedConfig {
  const layers: ConfigLayer[] = [];
  const warnings: string[] = [];
  for (const file of configFiles(cwd)) {
    const text = read(file);
    if (text === undefined) continue;
    try {
      const layer = { ...file, ...parseConfigText(file.path, text) };
      const { onlyKeys } = file;
      if (onlyKeys)
        layer.values = Object.fromEntries(Object.entries(layer.values).filter(([key]) => onlyKeys.includes(key)));
      const unknownKeys = validateConfig(file.path, layer);
      if (!onlyKeys) warnings.push(...unknownKeys, ...unknownStore(layer));
      if (file.owner === "project") warnings.push(...dropUntrusted(layer));
      layers.push(layer);
    } catch (error) {
      // A fault in another tool's file must not stop an audit.
      if (!file.onlyKeys || !(error instanceof Error)) throw error;
      warnings.push(`${error.message}. The file is ignored`);
    }
  }
  const config = configSchema.parse(layers.map(({ values }) => values).reduce(merge, {}));
  const { path } = config.configurator;
  if (path) config.configurator = { ...config.configurator, path: fromHome(path) };
  return { config, layers, warnings };
}
