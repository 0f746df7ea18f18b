import { homedir } from "node:os";
import { join } from "node:path";
import { transcript } from "../support/transcript.ts";

export const NO_NPM = "- Use pnpm, not npm.\n";
export const projects = () => join(homedir(), ".claude", "projects");
export const pathOf = (name) => join(projects(), "app", `${name}.jsonl`);

/** Writes a session where the host would keep it. */
export const session = (name, cwd, steps, options = {}) =>
  transcript(steps, { cwd, sessionId: name, path: pathOf(name), ...options });

/** How often each rule was broken, by the rule's words. */
export const brokenIn = ({ rules }) => Object.fromEntries(rules.map(({ text, broken }) => [text, broken]));
