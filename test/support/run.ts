import { spawn } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { scratchEnv } from "./scratch.ts";

export const MARKETPLACE = resolve(".build");
export const PLUGIN = join(MARKETPLACE, "plugins/session-audit");
export const CLI = join(PLUGIN, "bin/session-audit");

/** Runs a program to its end without blocking, so that stand-ins in this process can answer it. */
export function run(program, args, { cwd = homedir(), env = {}, input = "" } = {}) {
  return new Promise((done, fail) => {
    const child = spawn(program, args, { cwd, env: scratchEnv(env) });
    const streams = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        streams[name] += text;
      });
    }
    child.stdin.on("error", () => {}).end(input);
    child
      .on("error", fail)
      .on("close", (code, signal) => done({ code, signal, ...streams, json: () => JSON.parse(streams.stdout) }));
  });
}

export function cli(args, options) {
  return run(process.execPath, [CLI, ...args], options);
}

/** Runs hooks/NAME.ts as the host does. An object is sent as JSON, a string as it is. */
export function hook(name, input, options) {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  return run(process.execPath, [join(PLUGIN, `dist/hook-${name}.cjs`)], { ...options, input: text });
}
