import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { errorCode } from "../platform/errors.ts";
import { clip, squeeze } from "../platform/text.ts";

const NEEDS_LOGIN = 4;
// A user's own settings could otherwise make gh prompt, colour its output or log its traffic.
const PLAIN = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  NO_COLOR: "1",
  CLICOLOR_FORCE: "0",
  GH_FORCE_TTY: "",
  GH_DEBUG: "0",
};

/** What `gh` prints. It runs outside the project, so that nothing in a cloned repository steers it. */
export function gh(args: string[], timeoutSeconds: number): Promise<string> {
  const options = {
    cwd: homedir(),
    env: { ...process.env, ...PLAIN },
    timeout: timeoutSeconds * 1000,
    killSignal: "SIGKILL",
    maxBuffer: 64 * 1024 * 1024,
    windowsHide: true,
  } as const;
  return new Promise((done, fail) => {
    const child = execFile("gh", args, options, (error, stdout, stderr) => {
      if (!error) done(stdout);
      else if (errorCode(error) === "ENOENT") fail(new Error("gh is not installed"));
      else if (error.killed) fail(new Error(`GitHub gave no answer in ${timeoutSeconds} s`));
      else if (error.code === NEEDS_LOGIN) fail(new Error("gh is not logged in"));
      else fail(new Error(clip(squeeze(stderr), 200) || `gh failed (${error.code ?? error.signal})`));
    });
    child.stdin?.end();
  });
}
