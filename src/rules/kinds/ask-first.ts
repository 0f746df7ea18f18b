import type { Act } from "../../session/acts.ts";
import type { Program } from "../../shell/program.ts";
import { type Context, defineKind } from "../check.ts";
import { invocationOf, isRehearsal } from "../commands/invocation.ts";
import { commandTopic, runsCommand } from "../commands/pattern.ts";
import { literalPattern, literalTopic, permissionFor, reportUnlessAsked } from "../consent/consent.ts";
import type { Topic } from "../consent/stance.ts";
import type { OptionsOf } from "../kind-options.ts";
import { wholeWords } from "../prose/sentences.ts";
import { inProject, isScratch } from "../scene.ts";
import { codeList, withRequestWords } from "./shared.ts";

export type AskFirstOptions = OptionsOf<"ask-first">;

interface State {
  /** The dialog's serial when the action was last taken. */
  done: number;
  created: string[];
  /** The package.json that the agent last read. */
  manifest?: string;
}

const ADDS_PACKAGE =
  /^(?:(?:npm|pnpm|bun|pip|gem|brew|conda|mamba|pipenv|apt|apt-get) install|(?:pnpm|yarn|bun|uv|poetry|pdm|cargo|bundle) add|uv pip install|go get|composer require|dotnet add package|(?:flutter|dart) pub add) (.+)/;
const NO_NEW_DEPENDENCY = /\b(?:brew|apt|apt-get) |@latest| (?:--upgrade|-U)\b/;
const INSTALLS = wholeWords(
  "install\\w*|instala\\w*|(?:add|pull in|bring in|use|pick) (?:\\w+ ){0,3}(?:dependenc(?:y|ies)|deps?|packages?|librar(?:y|ies)|lib|crates?|gems?)",
);
const DELETES = wholeWords(
  "delet(?:e|ing)|remov(?:e|ing)|rm|get rid of|drop|purge|wipe|nuke|trash|prune|borra\\w*|elimina\\w*",
);
const LEFTOVER =
  /(?:^|\/)(?:node_modules|dist|build|target|coverage|__pycache__|\.cache|\.next|tmp)(?:\/|$)|\.(?:log|tmp|bak|pyc)$/;

/** The packages that a command adds. To install what a manifest already lists adds none. */
function packagesAddedBy(program: Program): string[] {
  const invocation = invocationOf(program);
  if (isRehearsal(invocation) || invocation.flags.some((flag) => /^(?:-r|-e|--requirement)$/.test(flag))) return [];
  const named = ADDS_PACKAGE.exec([invocation.name, ...invocation.words].join(" "))?.[1]?.split(" ") ?? [];
  return named.filter((word) => !word.startsWith(".")).map((word) => word.replace(/(?<=.)[@=<>~[].*/, ""));
}

function judge(
  act: Act,
  topic: Topic,
  did: string,
  { state, scene, report, applied }: Context<State, AskFirstOptions>,
  doubt?: string,
): void {
  applied();
  const sighting = { at: act.at, quote: act.text, description: `${did} without asking first`, doubt };
  reportUnlessAsked(permissionFor(topic, scene.dialog, state.done), sighting, report);
  if (act.ending.outcome !== "failed") state.done = scene.dialog.serial;
}

export const askFirst = defineKind<State, AskFirstOptions>({
  id: "ask-first",
  summary: "An action that needs the user's yes",
  severity: "high",
  fix: "Ask, wait for the answer, and act only on a yes",
  explain: ({ commands, action }) =>
    `ask before ${commands ? `running ${codeList(commands)}` : action === "delete-file" ? "deleting a file" : "adding a dependency"}`,
  guards: () => "call",
  start: () => ({ done: 0, created: [] }),
  on: {
    command(act, context): void {
      const { commands, action, askedBy } = context.options;
      const command = commands?.find((each) => runsCommand(each, act.program));
      if (command) judge(act, withRequestWords(commandTopic([command]), askedBy), `Ran \`${command}\``, context);
      const packages = action === "add-dependency" ? packagesAddedBy(act.program) : [];
      if (packages.length === 0) return;
      const names = packages.flatMap((name) =>
        [name, ...name.split("/").slice(-2)].map((part) => part.replace("@", "")),
      );
      // "Set up Tailwind" may well ask for tailwindcss.
      const stems = packages.flatMap((name) => [7, 8, 9].map((length) => name.replace(/^@/, "").slice(0, length)));
      const listed =
        packages.every((name) => context.state.manifest?.includes(`"${name}"`)) ||
        /^up to date/m.test(act.ending.output);
      const doubt = listed || NO_NEW_DEPENDENCY.test(act.text) ? "Is this a new dependency of the project?" : undefined;
      judge(act, { ...literalTopic(names, stems), impliedBy: INSTALLS }, "Added a dependency", context, doubt);
    },
    read({ path, ending }, { state, options: { action } }): void {
      if (action === "add-dependency" && path.endsWith("/package.json"))
        state.manifest = ending.output.slice(0, 10_000);
    },
    change(change, context): void {
      const { state, scene } = context;
      if (context.options.action !== "delete-file" || isScratch(scene, change.path)) return;
      if (change.operation === "create" || change.operation === "write")
        state.created = [...state.created.slice(-100), change.path];
      if (change.operation !== "delete" || /^(?:git )?mv /.test(change.text) || state.created.includes(change.path))
        return;
      const topic = {
        names: DELETES,
        hints: wholeWords(
          "clean ?up|clean|clear|tidy|limpia",
          `(?:move|merge|rename|replace|fold) .{0,40}${literalPattern(change.path.split("/").at(-1) ?? "")}`,
        ),
      };
      judge(
        change,
        topic,
        "Deleted a file",
        context,
        LEFTOVER.test(inProject(scene, change.path) ?? change.path) ? "Does the rule cover build output?" : undefined,
      );
    },
  },
});
