import { afterOptions, optionValues, parseArgs } from "./options.ts";
import { type Program, programName } from "./program.ts";

interface Wrapper {
  /** The subcommands after which the wrapped program follows. */
  verbs?: string[];
  /** Subcommands that may stand before the wrapped program, or not. */
  optionalVerbs?: string[];
  /** Options that take a value. */
  valued?: string[];
  /** Operands of its own, before the wrapped program. */
  operands?: number;
}

const NPX: Wrapper = { valued: ["-p", "--package", "-w", "--workspace"] };
const UV_OPTIONS = [
  "--with",
  "--from",
  "--python",
  "-p",
  "--project",
  "--directory",
  "--group",
  "--extra",
  "--package",
  "--env-file",
];

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    sudo: { valued: ["-u", "-g", "-C", "-D", "-h", "-p", "--user", "--group", "--chdir"] },
    doas: { valued: ["-u"] },
    env: { valued: ["-u", "-C", "--unset", "--chdir"] },
    "cross-env": {},
    command: {},
    builtin: {},
    exec: { valued: ["-a"] },
    nohup: {},
    setsid: {},
    caffeinate: { valued: ["-t", "-w"] },
    time: { valued: ["-f", "-o"] },
    nice: { valued: ["-n", "--adjustment"] },
    ionice: { valued: ["-c", "-n"] },
    stdbuf: { valued: ["-i", "-o", "-e"] },
    timeout: { valued: ["-s", "-k", "--signal", "--kill-after"], operands: 1 },
    gtimeout: { valued: ["-s", "-k"], operands: 1 },
    flock: { valued: ["-w"], operands: 1 },
    watch: { valued: ["-n", "--interval"] },
    xargs: {
      valued: [
        "-n",
        "-I",
        "-P",
        "-L",
        "-d",
        "-s",
        "-a",
        "-E",
        "-J",
        "--delimiter",
        "--max-args",
        "--max-procs",
        "--max-chars",
        "--arg-file",
      ],
    },
    "xvfb-run": { valued: ["-s", "-n"] },
    rtk: { optionalVerbs: ["test", "err", "proxy", "summary"] },
    busybox: {},
    toybox: {},
    corepack: {},
    dotenv: { valued: ["-e", "-f"] },
    npx: NPX,
    bunx: NPX,
    pnpx: NPX,
    uvx: { valued: UV_OPTIONS },
    uv: { verbs: ["run"], valued: UV_OPTIONS },
    npm: { verbs: ["exec", "x"], valued: ["--prefix", "-w", "--workspace", "--package"] },
    pnpm: { verbs: ["exec", "dlx"], valued: ["--filter", "-F", "-C", "--dir"] },
    yarn: { verbs: ["exec", "dlx"], valued: ["--cwd"] },
    bun: { verbs: ["x"] },
    bundle: { verbs: ["exec"] },
    poetry: { verbs: ["run"], valued: ["-C"] },
    pipenv: { verbs: ["run"] },
    pipx: { verbs: ["run"] },
    pdm: { verbs: ["run"] },
    hatch: { verbs: ["run"] },
    rye: { verbs: ["run"] },
    conda: { verbs: ["run"], valued: ["-n", "-p"] },
    direnv: { verbs: ["exec"], operands: 1 },
  } satisfies Record<string, Wrapper>),
);

/** Tools that take the program to run after a marker, wherever that stands. */
const MARKERS = new Map<string, string[]>([
  ["find", ["-exec", "-execdir"]],
  ["mise", ["--"]],
  ["op", ["--"]],
  ["doppler", ["--"]],
  ["nix", ["-c", "--command"]],
]);

function afterMarker(name: string, args: string[], markers: string[]): string[] {
  if (name === "mise" && args[0] !== "exec" && args[0] !== "x") return [];
  const start = args.findIndex((arg) => markers.includes(arg));
  const rest = start === -1 ? [] : args.slice(start + 1);
  const end = rest.findIndex((arg) => arg === ";" || arg === "+");
  return end === -1 ? rest : rest.slice(0, end);
}

/** The words of the program that this one starts, if it is a wrapper. */
function wrappedWords(name: string, args: string[]): string[] {
  if (/^(?:python[\d.]*|py)$/.test(name)) {
    const flag = args.findIndex((arg) => arg === "-m" || !arg.startsWith("-"));
    return args[flag] === "-m" ? args.slice(flag + 1) : [];
  }
  const markers = MARKERS.get(name);
  if (markers) return afterMarker(name, args, markers);
  const wrapper = WRAPPERS.get(name);
  if (!wrapper) return [];
  const rest = afterOptions(args, wrapper.valued);
  // `command -v` only looks a name up.
  if (name === "command" && args.slice(0, args.length - rest.length).some((arg) => /v/i.test(arg))) return [];
  if (wrapper.verbs && !wrapper.verbs.includes(rest[0] ?? "")) return [];
  const hasVerb = wrapper.verbs ?? wrapper.optionalVerbs?.includes(rest[0] ?? "");
  const words = (hasVerb ? afterOptions(rest.slice(1), wrapper.valued) : rest).slice(wrapper.operands ?? 0);
  const [first, ...others] = words;
  // `npx jest@29` runs jest.
  return first === undefined ? [] : [first.replace(/(?<=\w)@[\w.^~-]+$/, ""), ...others];
}

const SHELLS = new Set(["bash", "sh", "zsh", "dash", "ksh"]);

/** The script that this program hands to a shell, if it does. */
export function innerScript(name: string, args: string[], input?: string): string | undefined {
  if (name === "eval") return args.join(" ");
  if (!SHELLS.has(name)) return undefined;
  const operands = afterOptions(args, ["-o", "-eo", "-euo"]);
  const hasFlag = (letter: string): boolean =>
    args.slice(0, args.length - operands.length).some((arg) => /^-[a-z]{1,9}$/.test(arg) && arg.includes(letter));
  if (hasFlag("n")) return undefined;
  if (hasFlag("c")) return operands[0];
  return operands.length > 0 ? undefined : input;
}

/** A program and, in turn, each that it starts. */
export function withWrapped(outer: Program): Program[] {
  const programs = [outer];
  for (let program = outer; programs.length < 10; ) {
    const words = wrappedWords(program.name, program.args);
    const start = words.findIndex((word) => !/^\w+=/.test(word));
    const path = words[start];
    if (path === undefined) break;
    const assigned = words
      .slice(0, start)
      .map((word) => [word.slice(0, word.indexOf("=")), word.slice(word.indexOf("=") + 1)]);
    const env = { ...program.env, ...Object.fromEntries(assigned) };
    const moved =
      program.name === "env"
        ? optionValues(parseArgs(program.args.slice(0, -words.length), ["-C", "--chdir"]), "-C", "--chdir")
        : [];
    // The redirects are the innermost program's: its output is what lands there.
    programs[programs.length - 1] = { ...program, redirects: [] };
    program = {
      ...program,
      name: programName(path),
      path,
      args: words.slice(start + 1),
      env,
      via: [...program.via, program.name],
      folders: [...program.folders, ...moved],
    };
    programs.push(program);
  }
  return programs;
}
