// What we read at most. Past a limit comes a refusal or a counted skip; docs/limits.md lists them.

const MB = 1024 * 1024;

export const MAX_LINE_BYTES = 64 * MB;
export const MAX_TEXT_FILE_BYTES = 64 * MB;
export const MAX_CONFIG_BYTES = MB;
export const MAX_INSTRUCTION_BYTES = MB;
export const MAX_INSTRUCTION_FILES = 500;
export const MAX_SEARCHED_FOLDERS = 5000;
export const MAX_IMPORT_DEPTH = 4;
export const MAX_COMMAND_CHARS = MB;
export const MAX_SHELL_DEPTH = 100;
export const MAX_SUBAGENT_FILES = 5000;
export const MAX_PROGRAMS = 2000;
export const MAX_WILDCARDS = 4;
export const MAX_INSTRUCTION_LINES = 5000;
