// A program that we do not know may start another that its arguments name. That is a guess, and is marked as one.
import { afterOptions } from "./options.ts";
import { type Program, programName } from "./program.ts";

const names = (text: string): Set<string> => new Set(text.split(" "));

/** Known well enough that their name among another program's arguments is probably a command. */
const FAMILIAR = names(
  "git gh rm mv cp chmod chown dd kill pkill curl wget sudo bash sh zsh npm npx pnpm yarn bun bunx deno node python python3 pip pip3 uv poetry pytest jest vitest eslint tsc ruff cargo go make just mvn gradle dotnet bundle rake composer php ruby docker podman kubectl helm terraform aws gcloud psql mysql",
);

/** Their arguments are files, text or names, and never a command. */
const TAKE_DATA = names(
  ": [ [[ test echo printf cat head tail less grep egrep rg ag sed awk jq yq tr cut sort uniq wc diff tee ls tree stat file du find fd cd pushd mkdir rmdir touch ln tar zip which type whereis where hash command man tldr help info alias export local declare read unset set ps pgrep killall lsof brew apt apt-get apk dnf yum pacman asdf mise",
);

const CONTAINERS = names("docker docker-compose podman kubectl");
const SSH_VALUED = [..."BbcDEeFIiJLlmOoPpQRSWw"].map((letter) => `-${letter}`);

/** Either the words of a command, or a script for a shell. `elsewhere` is another machine or a container. */
export type Carried = ({ words: string[] } | { script: string }) & { elsewhere: boolean };

function overSsh({ args, input }: Program): Carried | undefined {
  const words = afterOptions(afterOptions(args, SSH_VALUED).slice(1), SSH_VALUED);
  const script = words.length > 0 ? words.join(" ") : input;
  return script ? { script, elsewhere: true } : undefined;
}

/** The command that a program may run, where it is no wrapper that we know. */
export function carriedBy(program: Program): Carried | undefined {
  const { name } = program;
  // What follows `:::` becomes the command's arguments.
  const args = name === "parallel" ? program.args.filter((arg) => arg !== ":::") : program.args;
  if (name === "ssh") return overSsh(program);
  const elsewhere = CONTAINERS.has(name) && args.some((arg) => arg === "exec" || arg === "run");
  if (TAKE_DATA.has(name) || (FAMILIAR.has(name) && !elsewhere)) return undefined;
  for (const [index, arg] of args.entries()) {
    const next = args[index + 1];
    if (arg === "--" && next && /^\w[\w-]*$/.test(next)) return { words: args.slice(index + 1), elsewhere };
    if (next !== undefined && FAMILIAR.has(/^\/(?:usr\/)?bin\//.test(arg) ? programName(arg) : arg))
      return { words: args.slice(index), elsewhere };
    if (FAMILIAR.has(/^(?:cd \S+ && )?(\w+) /.exec(arg)?.[1] ?? "")) return { script: arg, elsewhere };
  }
  return undefined;
}
