import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as z from "zod/mini";

/** Each file in scripts/build/schemas exports the zod `schema` behind `schemas/NAME.schema.json`. */
export async function jsonSchemas(root: string): Promise<Map<string, string>> {
  const folder = join(root, "scripts/build/schemas");
  const files = new Map<string, string>();
  for (const name of readdirSync(folder).sort()) {
    const { schema }: { schema: z.ZodMiniType } = await import(pathToFileURL(join(folder, name)).href);
    const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
    files.set(`schemas/${basename(name, ".ts")}.schema.json`, `${JSON.stringify(json, null, 2)}\n`);
  }
  return files;
}
