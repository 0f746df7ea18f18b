/** A fault that the user can mend. The command line prints it on one line and exits 2. */
export class UserError extends Error {
  constructor(cause: string, nextStep?: string) {
    super(nextStep ? `${cause}. ${nextStep}` : cause);
    this.name = "UserError";
  }

  /** Each bundle has its own copy of this class, and one may catch what another throws. */
  static override [Symbol.hasInstance](value: unknown): value is UserError {
    return value instanceof Error && value.name === "UserError";
  }
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "a part of its path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  ELOOP: "its links form a loop",
};

/** Why a file operation failed, in words that need no errno table. */
export function fileFault(error: unknown): string {
  return FILE_FAULTS[errorCode(error) ?? ""] ?? errorMessage(error);
}
