// An issue's place on the Projects board.
import * as z from "zod/mini";
import type { Config } from "../config/schema.ts";
import { type Page, pageSchema, pageSelection, timeSchema } from "./pages.ts";

const FIELD = "updatedAt field { ... on ProjectV2FieldCommon { name } }";

export const BOARD_ITEMS = `projectItems(first: 20, includeArchived: false) ${pageSelection(`
  project { number owner { ... on Organization { login } ... on User { login } } }
  fieldValues(first: 50) ${pageSelection(`
    ... on ProjectV2ItemFieldSingleSelectValue { name ${FIELD} }
    ... on ProjectV2ItemFieldTextValue { ${FIELD} }
    ... on ProjectV2ItemFieldNumberValue { ${FIELD} }`)}`)}`;

const valueSchema = z.object({
  name: z.nullish(z.string()),
  updatedAt: z.optional(timeSchema),
  field: z.optional(z.object({ name: z.string() })),
});
const itemSchema = z.object({
  project: z.object({ number: z.number(), owner: z.object({ login: z.optional(z.string()) }) }),
  fieldValues: pageSchema(valueSchema),
});
export const boardItemsSchema = pageSchema(itemSchema);

type BoardItem = z.output<typeof itemSchema>;
type Board = Config["board"];

export function hasBoard({ projectOwnerLogin, projectNumber }: Board): boolean {
  return Boolean(projectOwnerLogin && projectNumber);
}

/** Case, spacing and decoration do not count: "✅ done" is Done, and "To do" is Todo. */
export function isNamed(name: string, names: string | string[]): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || text;
  return [names].flat().some((candidate) => plain(candidate) === plain(name));
}

export function itemOnBoard(items: Page<BoardItem>, board: Board): BoardItem | undefined {
  const owner = board.projectOwnerLogin?.toLowerCase();
  return items.nodes.find(
    ({ project }) => project.number === board.projectNumber && project.owner.login?.toLowerCase() === owner,
  );
}

export function fieldValue(item: BoardItem | undefined, name: string): z.output<typeof valueSchema> | undefined {
  return item?.fieldValues.nodes.find(({ field }) => field && isNamed(field.name, name));
}
