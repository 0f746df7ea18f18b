import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";

/** Tests run a fresh build in `.build/`, laid out as a marketplace. The drift check ties it to the committed one. */
export default function setup() {
  if (process.env.SKIP_BUILD) return;
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build/bundle.ts", ".build"], { stdio: "inherit" });
  cpSync(".claude-plugin", ".build/.claude-plugin", { recursive: true });
}
