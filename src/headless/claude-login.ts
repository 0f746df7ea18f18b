// `--restricted` ignores the settings files, and with them a login or gateway that is kept there.
import { readText } from "../platform/files.ts";
import { projectAnswers, projectSettingsFiles, userSettingsFile } from "../platform/host-settings.ts";
import { asObject, isObject, type JsonObject, parseJson } from "../platform/json.ts";

const LOGIN_KEYS = new Set([
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "gcpAuthRefresh",
  "proxyAuthHelper",
  "forceLoginMethod",
  "forceLoginOrgUUID",
  "model",
  "modelOverrides",
]);
/** The variables that decide where a request goes. */
const ROUTE =
  /^(?:ANTHROPIC_\w*BASE_URL|CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_\w+)|HTTPS?_PROXY)$/i;

function settingsIn(path: string): JsonObject {
  const settings = parseJson(readText(path)?.trim() || "{}");
  if (isObject(settings)) return settings;
  throw new Error(`${path} is not a valid JSON object and may name a gateway, so nothing was sent. Mend that file`);
}

/**
 * The settings by which a session in `project` reaches its model. A project's own can run a command or send the key
 * elsewhere, so they count only once the user trusts it. Throws where the request might go round a gateway.
 */
export function loginSettings(project: string): JsonObject {
  const ofProject = projectSettingsFiles(project).map((path) => ({ path, settings: settingsIn(path) }));
  const trusted = projectAnswers(project).hasTrustDialogAccepted === true;
  const layers = [settingsIn(userSettingsFile()), ...(trusted ? ofProject.map(({ settings }) => settings) : [])];
  const env = Object.fromEntries(layers.flatMap((layer) => Object.entries(asObject(layer.env))));
  const routes = new Map(
    ofProject.flatMap(({ path, settings }) =>
      Object.entries(asObject(settings.env)).map(([name, value]) => [name, { path, value }] as const),
    ),
  );
  for (const [name, { path, value }] of routes) {
    if (ROUTE.test(name) && String(value) !== String(env[name] ?? process.env[name] ?? "")) {
      const nextStep = "Start claude there once and trust the folder, or set the same value in your environment";
      throw new Error(`${path} sets ${name} in a project that is not trusted, so nothing was sent. ${nextStep}`);
    }
  }
  return { ...Object.fromEntries(layers.flatMap(Object.entries).filter(([key]) => LOGIN_KEYS.has(key))), env };
}
