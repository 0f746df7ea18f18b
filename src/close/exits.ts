// Sessions whose check at exit has not finished. People shut the lid or the machine just after they quit.
import { rmSync } from "node:fs";
import { asString } from "../platform/json.ts";
import { type Format, readAllStored, readStored, writeStored } from "../platform/store.ts";
import { exitPath, exitsFolder } from "./paths.ts";

export interface Exit {
  folder: string;
  sessionId: string;
  transcript: string;
  /** How often a later start has taken it up. */
  retries?: number;
}

// SessionEnd has little time, so no schema library is loaded.
const EXIT: Format<Exit> = {
  holds: "a session that awaits its check",
  parser(fields): Exit | undefined {
    const [folder, sessionId, transcript] = [fields.folder, fields.sessionId, fields.transcript].map(asString);
    const retries = Number(fields.retries) || 0;
    return folder && sessionId && transcript ? { folder, sessionId, transcript, retries } : undefined;
  },
};

export function noteExit(exit: Exit): void {
  writeStored(exitPath(exit.sessionId), EXIT, exit);
}

export function readExit(sessionId: string): Exit | undefined {
  return readStored(exitPath(sessionId), EXIT);
}

export function unfinishedExits(): Exit[] {
  return readAllStored(exitsFolder(), EXIT);
}

export function dropExit(sessionId: string): void {
  rmSync(exitPath(sessionId), { force: true });
}
