// GitHub's lists, which come a page at a time.

import * as z from "zod/mini";
import { timeOf } from "../platform/time.ts";

export interface Page<Node> {
  nodes: Node[];
  /** False where the list goes on, or a part of it was withheld. */
  complete: boolean;
}

export function pageSelection(fields: string): string {
  return `{ pageInfo { hasNextPage } nodes { ${fields} } }`;
}

export function pageSchema<Node>(node: z.ZodMiniType<Node>): z.ZodMiniType<Page<Node>> {
  const page = z.object({
    pageInfo: z.object({ hasNextPage: z.boolean() }),
    nodes: z.nullable(z.array(z.nullable(node))),
  });
  return z.pipe(
    z.nullable(page),
    z.transform((given): Page<Node> => {
      const nodes = given?.nodes?.filter((entry) => entry !== null) ?? [];
      return { nodes, complete: given?.pageInfo.hasNextPage === false && nodes.length === given.nodes?.length };
    }),
  );
}

/** A time in milliseconds. */
export const timeSchema = z.pipe(
  z.pipe(
    z.string(),
    z.transform((text: string) => timeOf(text)),
  ),
  z.number(),
);
