import { mutedParts } from "../rulebook/parts.ts";
import type { CheckUse, Rule } from "../rulebook/rule.ts";
import { checkById } from "../rules/catalogue.ts";
import type { Check, Context, Happenings, Sighting } from "../rules/check.ts";
import { matchesGlobs } from "../rules/code/globs.ts";
import { inProject, isScratch, type Scene } from "../rules/scene.ts";
import type { AnyAct } from "../session/acts.ts";
import { isKnown } from "../shell/program.ts";

export interface Sink {
  /** A breach, or with `doubt` a lead. */
  sighted(rule: Rule, sighting: Sighting): void;
  applied?(rule: Rule): void;
}

export interface RunningMemory {
  state: unknown;
  /** For a rule that binds only some files: whether one of them has been changed. */
  touched?: boolean;
}

const ACTS = new Set<keyof Happenings>(["command", "commit", "push", "pull-request", "branch", "change", "read"]);

/** One check of one rule at work. It settles for every check alike where a rule holds and how sure a sighting is. */
export class RunningCheck {
  private readonly check: Check;
  private readonly memory: RunningMemory;
  private readonly context: Context<unknown, unknown>;
  private act: AnyAct | undefined;

  constructor(
    private readonly rule: Rule,
    private readonly use: CheckUse,
    index: number,
    shared: { scene: Scene; checks: Record<string, RunningMemory> },
    private readonly sink: Sink,
  ) {
    this.check = checkById(use.check);
    const key = `${rule.id} ${index} ${use.check}`;
    this.memory = shared.checks[key] ?? { state: this.check.start?.(use.options) };
    shared.checks[key] = this.memory;
    this.context = {
      state: this.memory.state,
      options: use.options,
      scene: shared.scene,
      unbound: false,
      report: (sighting): void => this.report(sighting),
      applied: (): void => sink.applied?.(rule),
    };
  }

  listensTo(name: keyof Happenings): boolean {
    if (name === "change" && this.rule.binding) return true;
    return name in this.check.on && (this.check.hears?.(this.use.options, name) ?? true);
  }

  hear<Name extends keyof Happenings>(name: Name, happening: Happenings[Name]): void {
    const act = ACTS.has(name) ? (happening as AnyAct) : undefined;
    this.context.unbound = false;
    if (this.rule.binding && (act?.type === "change" || act?.type === "read")) {
      this.context.unbound = !this.binds(act.path);
      if (this.context.unbound && !this.check.hearsAll) return;
      if (act.type === "change" && !this.context.unbound) this.memory.touched = true;
    }
    this.act = act;
    this.check.on[name]?.(happening, this.context);
  }

  private binds(path: string): boolean {
    const { folder = "", globs } = this.rule.binding ?? {};
    const relative = inProject(this.context.scene, path);
    if (relative === undefined || (folder !== "" && !`${relative}/`.startsWith(`${folder}/`))) return false;
    return !globs || matchesGlobs(globs, folder ? relative.slice(folder.length + 1) : relative);
  }

  /** `elsewhere` where the rule does not hold at all; else what is unsure about the place. */
  private placeDoubt(): string | "elsewhere" | undefined {
    const { act, rule, memory } = this;
    const { scene } = this.context;
    if (act?.type === "change" || act?.type === "read") return isKnown(act.path) ? undefined : "Which file was this?";
    const runsInside = act?.type === "command" && !rule.binding?.globs && this.binds(act.folder);
    if (rule.binding && !runsInside) {
      if (!memory.touched) return "elsewhere";
      if (act?.type === "command") return "Did this command concern the files that the rule covers?";
    }
    if (!act || inProject(scene, act.folder) !== undefined) return undefined;
    if (isScratch(scene, act.folder) && (rule.scope === "project" || act.type !== "command")) return "elsewhere";
    return rule.scope === "project" ? "This may have run outside the project. Does the rule hold there?" : undefined;
  }

  private report(sighting: Sighting): void {
    const placeDoubt = this.placeDoubt();
    if (placeDoubt === "elsewhere") return;
    const { act, use } = this;
    const ranDoubt = act && !act.certain ? "Did the command line get this far?" : undefined;
    const conditionDoubt = use.condition && `Does the rule hold here, given "${use.condition}"?`;
    // What the shell builds from escapes or variables is not on the line as such, but its command is.
    const typed = act?.call.action.type === "shell" && sighting.at === act.at ? act.call.action.command : undefined;
    const quote = act && typed !== undefined && !typed.includes(sighting.quote) ? act.text : sighting.quote;
    if (mutedParts(this.rule, quote).length > 0) return;
    this.sink.applied?.(this.rule);
    this.sink.sighted(this.rule, {
      ...sighting,
      quote,
      doubt: conditionDoubt || sighting.doubt || placeDoubt || ranDoubt,
      needsYes: sighting.needsYes && !conditionDoubt && !placeDoubt && !ranDoubt,
    });
  }
}
