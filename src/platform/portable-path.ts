// Paths in a transcript come from the machine that wrote it, so they are handled as text, with forward slashes.
import { posix } from "node:path";

const DRIVE = /^[A-Za-z]:(?:[\\/]|$)/;
const LONG_PATH_PREFIX = /^\/\/\?(?:(\/)UNC(?=\/)|\/)/;

function isWindowsPath(path: string): boolean {
  return DRIVE.test(path) || /^(?:\\\\|\/\/[^/]+\/)/.test(path);
}

/** Most paths are absolute and tidy already. */
const isNormal = (path: string): boolean => path.startsWith("/") && !/\/(?:[./]|$)/.test(path);

/** `path` as seen from `cwd`. On Windows, backslashes and Git Bash's `/d/…` are understood. */
export function resolvePortable(cwd: string, path: string): string {
  if (path === "." && isNormal(cwd)) return cwd;
  if (isNormal(path) && !isWindowsPath(cwd)) return path;
  const windows = isWindowsPath(cwd) || DRIVE.test(path) || path.startsWith("\\\\");
  const plain = (text: string): string => (windows ? text.replaceAll("\\", "/").replace(LONG_PATH_PREFIX, "$1") : text);
  const target = windows ? plain(path).replace(/^\/([A-Za-z])(?:\/|$)/, "$1:/") : path;
  const absolute = target.startsWith("/") || target.startsWith("~") || DRIVE.test(target);
  const joined = posix.normalize(absolute || cwd === "" ? target : `${plain(cwd)}/${target}`);
  const trimmed = joined.length > 1 && joined.endsWith("/") ? joined.slice(0, -1) : joined;
  // A network share keeps both slashes, so that the result is still known for a Windows path.
  if (windows && (absolute ? target : plain(cwd)).startsWith("//")) return `/${trimmed}`;
  return DRIVE.test(trimmed) ? trimmed.charAt(0).toUpperCase() + trimmed.slice(1) : trimmed;
}

/** `path` relative to `root`, or undefined where it lies outside. Both come from resolvePortable. */
export function pathWithin(root: string, path: string): string | undefined {
  if (root === "" || root === ".") return /^(?:[/~]|\.\.|[A-Z]:)/.test(path) ? undefined : path;
  if (root === "/") return path === "" || path.startsWith(root) ? path.slice(1) : undefined;
  if (path.length !== root.length && path[root.length] !== "/") return undefined;
  const inside =
    path.startsWith(root) || (DRIVE.test(root) && path.slice(0, root.length).toLowerCase() === root.toLowerCase());
  return inside ? path.slice(root.length + 1) : undefined;
}

export function isTempPath(path: string): boolean {
  return /^(?:\/private)?(?:\/tmp|\/var\/tmp|\/var\/folders|\/dev)(?:\/|$)|\/AppData\/Local\/Temp(?:\/|$)/i.test(path);
}

/** As people and other tools may write it: with backslashes or a leading `./`. */
export function plainPath(path: string): string {
  return resolvePortable("", path.replaceAll("\\", "/"));
}
