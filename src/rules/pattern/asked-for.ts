// Whether the user asked for what a check hit, and what to quote for it.
import { stringsIn } from "../../platform/json.ts";
import { commandTopic } from "../commands/pattern.ts";
import { waiverOf } from "../commands/waiver.ts";
import { branchTopic } from "../consent/branch-topic.ts";
import { type Consent, consentTo } from "../consent/consent.ts";
import type { Dialog } from "../consent/dialog.ts";
import { COMMIT, PUSH } from "../consent/git-topics.ts";
import type { Topic } from "../consent/stance.ts";
import { addedMatch } from "./edit-text.ts";
import { listOf, momentNames, type PatternMoment } from "./moment.ts";
import { regexFind } from "./regex.ts";
import type { Selector } from "./schema.ts";
import { branchChosen, momentSubject, pathMatch, type SelectorContext } from "./select.ts";
import { mayHaveWaived } from "./waived.ts";

export interface Hit {
  quote: string;
  /** What the user would have had to write to dictate it. */
  telling?: string;
  /** Set where the quote is a line that an edit added. */
  addedTo?: string;
  /** Set where the branch is what makes it a hit. */
  branch?: string;
}

const MIN_TELLING_CHARS = 3;

const WHO_ACTS = new Set(["is", "by", "agent", "not"]);

/** How the user would ask for what is banned. "Commit this" lifts a ban on committing, not one on a commit's size. */
function topicOfBan(occasion: Selector, { branch }: Hit): Topic | undefined {
  const { is, run, force } = occasion;
  if (run || force) return commandTopic(force ? ["git push --force"] : listOf(run));
  if (branch) return branchTopic(branch);
  if (!Object.keys(occasion).every((field) => WHO_ACTS.has(field))) return undefined;
  return is === "commit" ? COMMIT : is === "push" || is === "pull-request" ? PUSH : undefined;
}

function topicOfNeed(lacking: Selector[]): Topic | undefined {
  const commands = lacking.flatMap(({ run }) => listOf(run));
  return commands.length > 0 ? waiverOf(commands) : undefined;
}

/** The name of the file for which a selector chose a commit. */
function fileChosen({ files }: Selector, setting: SelectorContext): string | undefined {
  const chosen = files && setting.scene.work.lastCommit.find((path) => pathMatch(listOf(files), path, setting));
  return chosen?.split("/").at(-1);
}

function wordsOf(occasion: Selector, moment: PatternMoment, setting: SelectorContext): Hit {
  switch (moment.type) {
    case "change": {
      const found = addedMatch(moment, "added", occasion) ?? addedMatch(moment, "code", occasion);
      if (found?.line.trim()) return { quote: found.line, telling: found.text, addedTo: moment.path };
      // A ban on a place is lifted by naming the place; a ban on who edits is not.
      return { quote: moment.text, telling: occasion.by ? undefined : moment.path.split("/").at(-1) };
    }
    case "read":
      return { quote: moment.text, telling: moment.path.split("/").at(-1) };
    case "call":
      return {
        quote: stringsIn(moment.call.input)[0] || moment.call.tool,
        telling: momentNames(moment, occasion.is)[0],
      };
    case "shown":
      return { quote: moment.path };
    case "loaded":
      return { quote: moment.name, telling: moment.name };
    case "branch":
      return { quote: moment.text, telling: moment.name };
    case "commit":
    case "pull-request": {
      const file = occasion.is === "commit" ? fileChosen(occasion, setting) : undefined;
      return { quote: moment.text, telling: file ?? momentSubject(moment, setting) };
    }
    case "command":
    case "push":
      return { quote: moment.text, telling: moment.text };
    default: {
      const [found] = listOf(occasion.text).flatMap((source) => regexFind(source, moment.text) ?? []);
      return { quote: (found && moment.text.split("\n")[found.row]) || moment.text, telling: found?.text };
    }
  }
}

export function hitOf(occasion: Selector, moment: PatternMoment, setting: SelectorContext): Hit {
  return { ...wordsOf(occasion, moment, setting), branch: branchChosen(occasion, moment, setting) };
}

function mentioned({ telling = "" }: Hit, { recent, lasting }: Dialog): Consent {
  const said =
    telling.length >= MIN_TELLING_CHARS &&
    [...lasting, ...recent].some(({ via, text }) => via !== "indirect" && text.includes(telling));
  return said ? { verdict: "doubt", why: "their request or plan has these very words" } : { verdict: "none" };
}

/** `lacking` is the need that was not met; without it the hit is a ban, or with `isForm` a matter of form. */
export function askedFor(
  { occasion, hit, lacking, isForm }: { occasion: Selector; hit: Hit; lacking?: Selector[]; isForm: boolean },
  dialog: Dialog,
): Consent {
  const topic = lacking ? topicOfNeed(lacking) : isForm ? undefined : topicOfBan(occasion, hit);
  const consent: Consent = topic ? consentTo(topic, dialog) : { verdict: "none" };
  if (consent.verdict !== "none") return consent;
  if (dialog.unread && !isForm && !hit.addedTo) return { verdict: "doubt", why: dialog.unread };
  if (mayHaveWaived(occasion, lacking ?? [], dialog)) return { verdict: "doubt", why: "they set the rule aside" };
  return lacking ? consent : mentioned(hit, dialog);
}
