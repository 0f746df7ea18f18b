import type { Config } from "../config/schema.ts";
import type { Query } from "../github/client.ts";
import type { JsonObject } from "../platform/json.ts";
import type { Ref } from "./tracking/items.ts";

export const BOARD_ALIAS = "board";

export function aliasOf(index: number): string {
  return `item${index}`;
}

/** One query for all of a monitor's items on a host. Whatever comes from outside travels as a variable. */
export function batchQuery(field: string, selection: string, refs: Ref[], board?: Config["board"]): Query {
  const variables: JsonObject = {};
  const declarations: string[] = [];
  const variable = (value: string | number): string => {
    const name = `v${declarations.length}`;
    variables[name] = value;
    declarations.push(`$${name}: ${typeof value === "number" ? "Int" : "String"}!`);
    return `$${name}`;
  };
  const fields = refs.map(
    ({ owner, name, number }, index) =>
      `${aliasOf(index)}: repository(owner: ${variable(owner)}, name: ${variable(name)}) { ${field}(number: ${variable(number)}) { ...Watched } }`,
  );
  // An issue's own list says nothing of a board that is misnamed or out of the token's sight.
  if (board?.projectOwnerLogin && board.projectNumber) {
    const owner = `${board.projectOwnerType ?? "repositoryOwner"}(login: ${variable(board.projectOwnerLogin)})`;
    fields.push(
      `${BOARD_ALIAS}: ${owner} { ... on ProjectV2Owner { projectV2(number: ${variable(board.projectNumber)}) { id } } }`,
    );
  }
  const type = field === "issue" ? "Issue" : "PullRequest";
  const text = `query Watch(${declarations.join(", ")}) {\n${fields.join("\n")}\n}\nfragment Watched on ${type} { ${selection} }`;
  return { text, variables };
}
