const table = <T>(entries: Record<string, T>): Map<string, T> => new Map(Object.entries(entries));

export const PROGRAM_ALIASES = table({
  pip3: "pip",
  mvnw: "mvn",
  gradlew: "gradle",
  egrep: "grep",
  fgrep: "grep",
  gsed: "sed",
  gmake: "make",
});

/** They run a project's named scripts, with or without `run`. */
export const SCRIPT_RUNNERS = new Set(["npm", "pnpm", "yarn", "bun", "mise", "turbo", "composer", "nx", "lerna"]);

/** A runner's own commands: `bun test` is not the script that `bun run test` starts. */
export const isOwnVerb = (name: string, verb: string | undefined): boolean =>
  name === "bun" ? verb === "test" || verb === "build" : name === "pnpm" && verb === "deploy";

export const COMMAND_ALIASES = table({
  "npm i": "install",
  "npm add": "install",
  "npm t": "test",
  "pnpm i": "install",
  "pnpm t": "test",
  "bun i": "install",
  "cargo b": "build",
  "cargo t": "test",
});

const FORCED_BY_F = "push clean add checkout switch branch tag rm mv fetch pull worktree submodule".split(" ");

/** By program, or by program and subcommand. */
export const FLAG_ALIASES = table({
  "rm -r": "--recursive",
  "rm -R": "--recursive",
  "rm -f": "--force",
  ...Object.fromEntries(FORCED_BY_F.map((verb) => [`git ${verb} -f`, "--force"])),
  "git push -n": "--dry-run",
  "git push -d": "--delete",
  "git clean -n": "--dry-run",
  "git add -A": "--all",
  "git add -n": "--dry-run",
  "git commit -a": "--all",
  "git commit -n": "--no-verify",
  "git commit -s": "--signoff",
  "git rebase -i": "--interactive",
  "npm -g": "--global",
  "npm -f": "--force",
  "pnpm -g": "--global",
  "docker compose -v": "--volumes",
  "jest -u": "--updateSnapshot",
  "make -n": "--dry-run",
});

/** Options that take a value and may stand before the subcommand. */
export const GLOBAL_VALUED = table({
  // As invocationOf spells them: a long option has two dashes.
  find: ["-name", "--iname", "-path", "--ipath", "--regex", "--iregex", "--lname", "--wholename", "--printf"],
  pip: ["-i", "--index-url", "--extra-index-url", "-c", "-t", "--target"],
  npm: ["--prefix", "-w", "--workspace", "--loglevel", "--registry", "--omit", "--include", "--cache"],
  pnpm: ["--filter", "-F", "-C", "--dir"],
  yarn: ["--cwd"],
  bun: ["--cwd", "--filter"],
  turbo: ["--filter"],
  uv: ["--directory", "--project", "--python"],
  make: ["-C", "-f"],
  just: ["-f", "-d"],
  go: ["-C", "-o"],
  mvn: ["-f", "-pl", "-P"],
  gradle: ["-p", "-x"],
  kubectl: ["-n", "--namespace", "--context", "--kubeconfig"],
  helm: ["-n", "--namespace", "--kube-context"],
  docker: ["--context", "-H", "-f", "--file"],
  aws: ["--profile", "--region"],
  gh: ["-R", "--repo", "-b", "--body", "-t", "--title"],
});

/** Subcommands that only look, or back out, although the command that they follow is forbidden. */
export const HARMLESS = table({
  "git stash": ["list", "show"],
  "git rebase": ["--abort", "--quit"],
  "git merge": ["--abort"],
  "git cherry-pick": ["--abort"],
  "git worktree": ["list"],
  "git tag": ["-l", "--list"],
  "git config": ["--get", "-l", "--list"],
});

/** Their arguments are text or patterns, so a flag among them does nothing. */
export const TEXT_PROGRAMS = new Set([
  "echo",
  "printf",
  "grep",
  "rg",
  "ag",
  "sed",
  "awk",
  "cat",
  "man",
  "which",
  "test",
  "[",
]);
