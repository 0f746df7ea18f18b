// What a call of a GitHub MCP tool says about the session's issues and pull requests.
import { asObject, asString, type JsonObject, parseJson, stringsIn } from "../../platform/json.ts";
import type { Ref, Role, TrackedItem } from "./items.ts";
import { closedIssues, type Kind, parseAddress } from "./references.ts";

/** By tool name, or by name and `method`. hooks/hooks.json matches the same names. */
export const MCP_TOOLS = new Map<string, Role>([
  ["create_pull_request", "opened"],
  ["create_issue", "filed"],
  ["issue_write create", "filed"],
  ["issue_write update", "edited"],
  ["update_issue", "edited"],
  ["add_issue_comment", "edited"],
  ["get_issue", "viewed"],
  ["issue_read", "viewed"],
]);

export interface McpCall {
  name: string;
  input: JsonObject;
  response: unknown;
  /** The host of a repository that the call names only by owner and name. */
  host(): string;
}

/** The reply's own address. A body inside it may hold the addresses of other issues. */
function repliedRef(response: unknown, kind: Kind): Ref | undefined {
  const texts = stringsIn(response);
  const replies = [response, ...texts.map(parseJson)].map(asObject);
  const addresses = replies
    .flatMap(({ html_url, url, URL }) => [html_url, url, URL])
    .flatMap((value) => asString(value) ?? []);
  const inProse = texts.filter((text) => parseJson(text) === undefined).flatMap((text) => text.split(/[\s()]/));
  const [ref] = [...addresses, ...inProse].flatMap((address) => parseAddress(address, kind) ?? []);
  return ref;
}

export function itemsFromMcp({ name, input, response, host }: McpCall): TrackedItem[] {
  // The server also has one tool for each field: `update_issue_title`, `update_issue_state` and so on.
  const tool = name.startsWith("update_issue_") ? "update_issue" : name;
  const role = MCP_TOOLS.get(`${tool} ${asString(input.method)}`) ?? MCP_TOOLS.get(tool);
  if (!role) return [];
  if (role === "opened" || role === "filed") {
    const made = repliedRef(response, role === "opened" ? "pull" : "issues");
    if (!made) return [];
    const claimed = role === "opened" ? closedIssues(asString(input.body) ?? "", made) : [];
    return [{ ...made, role }, ...claimed.map((ref): TrackedItem => ({ ...ref, role: "claimed" }))];
  }
  const [owner, repo] = [asString(input.owner), asString(input.repo)];
  const number = Number(input.issue_number ?? input.issueNumber ?? input.number);
  if (!owner || !repo || !number) return [];
  return [{ host: host(), owner, name: repo, number, role: input.state === "closed" ? "claimed" : role }];
}
