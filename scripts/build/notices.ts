import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { asObject, parseJson } from "../../src/platform/json.ts";

/** The licence of each package whose code is in the bundles. */
export function thirdPartyNotices(root: string, packageFolders: string[]): string {
  const sections = packageFolders.map((folder) => {
    const path = join(root, folder);
    const { name, version, license } = asObject(parseJson(readFileSync(join(path, "package.json"), "utf8")));
    const file = readdirSync(path).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(join(path, file), "utf8").replaceAll("\r\n", "\n").trim() : `Licence: ${license}`;
    return `## ${name} ${version}\n\n\`\`\`text\n${text}\n\`\`\`\n`;
  });
  return ["# Third-party notices\n\nThe files in `dist/` hold code from these packages.\n", ...sections].join("\n");
}
