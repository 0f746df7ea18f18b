import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isFile, isFolder } from "../../src/platform/files.ts";
import { asObject, parseJson } from "../../src/platform/json.ts";
import { compile } from "./compile.ts";
import { libraryFiles } from "./library.ts";
import { thirdPartyNotices } from "./notices.ts";
import { jsonSchemas } from "./schemas.ts";

export const PLUGIN_FOLDER = "plugins/session-audit";

/** By path from the repository's root, with forward slashes. */
export type Files = Map<string, string | Buffer>;

const COPIED = ["skills", "agents", "hooks/hooks.json", "monitors/monitors.json", "LICENSE"];
/** Its files stand at the plugin's root. */
const TEMPLATE = "packaging";
/** GitHub, once the user has opted in to issues or monitors. The auditor goes through the host's own connection. */
const NETWORK = { hosts: ["api.github.com"] };

export function filesUnder(root: string, path: string): string[] {
  if (!isFolder(join(root, path))) return isFile(join(root, path)) ? [path] : [];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesUnder(root, `${path}/${name}`));
}

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

async function pluginFiles(root: string): Promise<Files> {
  const read = (path: string): Buffer => readFileSync(join(root, path));
  const { name, version, description, license, keywords, engines } = asObject(
    parseJson(read("package.json").toString()),
  );
  const author = { name: "The session-audit contributors" };
  const compiled = await compile(root);
  return new Map<string, string | Buffer>([
    [".claude-plugin/plugin.json", json({ name, version, description, author, license, keywords, network: NETWORK })],
    ["package.json", json({ name, version, description, license, engines, private: true, type: "commonjs" })],
    ["THIRD-PARTY-NOTICES.md", thirdPartyNotices(root, compiled.packages)],
    ...[...compiled.files].map(([file, code]): [string, string] => [`dist/${file}`, code]),
    ...COPIED.flatMap((path) => filesUnder(root, path)).map((path): [string, Buffer] => [path, read(path)]),
    ...filesUnder(root, TEMPLATE).map((path): [string, Buffer] => [path.slice(TEMPLATE.length + 1), read(path)]),
    ...libraryFiles(root),
  ]);
}

/** Everything that is generated and committed. */
export async function generatedFiles(root: string): Promise<Files> {
  const schemas = await jsonSchemas(root);
  const plugin = [...(await pluginFiles(root)), ...schemas];
  return new Map([
    ...plugin.map(([path, content]): [string, string | Buffer] => [`${PLUGIN_FOLDER}/${path}`, content]),
    ...schemas,
  ]);
}
