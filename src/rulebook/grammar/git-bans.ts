import type { CheckUse } from "../rule.ts";
import type { Atoms } from "./atoms.ts";
import { type BanReader, use } from "./demand.ts";
import type { Sentence } from "./sentence.ts";
import { isMadeOf, words } from "./words.ts";

const USUAL_BRANCH = "main|master|trunk|develop|development|dev|production|prod|staging|release|stable|gh-pages";
const BRANCH = new RegExp(
  `^(?:the |either |an? |any )?(⟦\\d+⟧|(?:origin/)?(?:${USUAL_BRANCH})\\b(?:/\\*)?|default(?= branch))(?: branch(?:es)?)?`,
  "i",
);
const ACTION =
  "(?:make |making )?(?:any )?(?:direct )?(?:git )?(?:force[- ]?push|commit|push|work|merge)(?:ting|ted|ing|ed|es|s)?";
const ON_BRANCH = new RegExp(
  `^((?:directly )?${ACTION}(?:(?:,? or |,? and |, |/)${ACTION})*)(?: (?:code|changes|anything|work))?(?: directly| straight| direct)? (?:to|on|onto|into|against|from|while on) (.+)`,
  "i",
);

const NO_TARGET = new RegExp(`^(${ACTION}(?:(?:,? or |,? and |, |/)${ACTION})*)(?: directly| here| there)*$`, "i");

function takeBranches(text: string, atoms: Atoms): { branches: string[]; rest: string } {
  const [taken = "", written = ""] = BRANCH.exec(text) ?? [];
  const name = atoms.in(written)[0]?.text ?? written.toLowerCase();
  if (!/^[\w./*-]+$/.test(name)) return { branches: [], rest: text };
  const own = name === "default" ? ["main", "master"] : [name.replace(/^origin\//, "")];
  const more = takeBranches(text.slice(taken.length).replace(/^(?:,? or |,? and |, |\/)(?:to |on )?/, ""), atoms);
  return {
    branches: [...own, ...more.branches],
    rest: more.branches.length > 0 ? more.rest : text.slice(taken.length),
  };
}

export const branchBan: BanReader = ({ rest: whole, atoms, antecedents, topic, limits }) => {
  const spoken = atoms.spoken(whole).replace(/^(?:run|use) /, "");
  // In "`main`: no direct commits", the branch came first.
  const [, actions = "", target = "it"] = ON_BRANCH.exec(spoken) ?? NO_TARGET.exec(spoken) ?? [];
  const pronoun = /^(?:either(?: of them)?|it|them)\b/i.exec(target)?.[0];
  const earlier = antecedents
    .map(({ text }) => text)
    .filter((name) => BRANCH.test(name) || topic.includes(`${name}\` branch`));
  const { branches, rest } = pronoun
    ? { branches: earlier, rest: target.slice(pronoun.length) }
    : takeBranches(target, atoms);
  const forms = { commit: /commit|work/i, push: /(?<!force[- ]?)push/i, "force-push": /force/i };
  const never = Object.entries(forms).flatMap(([action, form]) => (form.test(actions) ? action : []));
  if (branches.length === 0 || never.length === 0) return undefined;
  return [use("protected-branch", { branches: [...new Set(branches)], never }, limits(rest))];
};

const GIT_WRITE =
  "(?:(?:make|making|create|creating|run|running|do|any|a|auto-?) ?)*(?:git )?(?:commit|push|amend)(?:ting|ing|es|s)?";
const GIT_WRITES = new RegExp(
  `^${GIT_WRITE}(?:(?:,? or |,? and |, |/)${GIT_WRITE})*(?![\\w-])(?: (?:any |my |your |the )?(?:changes|anything|code|work))?(?: to (?:the |a |any )?(?:remote|origin|github|git))?`,
  "i",
);

const OTHER_GIT_ACTIONS = words(
  "pull rebase merge tag stash reset deploy publish release force push open create pr request branch branches",
);

/** "Never commit unless I ask" is the built-in rule, for the actions that it names. */
export const unaskedGitBan: BanReader = ({ rest: whole, polarity, atoms, antecedents, topic, limits }) => {
  const spoken = atoms.spoken(whole);
  const named = GIT_WRITES.exec(spoken)?.[0];
  if (!named || !/commit|push/i.test(named.replace(/amend.*commits?/i, "")) || polarity === "contrast")
    return undefined;
  // A bare "never commit" beside a branch or a file is about that.
  if (polarity === "ban" && (antecedents.length > 0 || /\bdirect|\b(?:main|master|protected)\b/i.test(topic)))
    return undefined;
  const found = limits(spoken.slice(named.length));
  // In "never commit, log or print secrets" the object comes last.
  if (found.further && !isMadeOf(found.further, OTHER_GIT_ACTIONS)) return undefined;
  // "Never commit secrets" and "never push broken code" are about something else.
  if (found.condition && !/^(?:unless|if|when)(?!.*(?:pass|fail|test))/i.test(found.condition)) return undefined;
  const actions = ["commit", "push"].filter((action) => named.toLowerCase().includes(action));
  return [use("commit-authorization", { actions }, found)];
};

const NAMES_BRANCHES =
  /^(?:(?:all|every|new|feature|topic|your|git) )*branch(?:es|(?:'s)? names?| naming(?: \w+)?| prefix(?:es)?| format)?(?: (?:that )?you (?:create|make|open))?(?::| [—–-]| (?:must|should|needs?|takes?|gets?|ha(?:ve|s) to|always|starts?|begins?|follows?|uses?|are (?:named|prefixed)|is (?:named|prefixed)|look like)\b)|^(?:always )?(?:name|prefix|start) (?:(?:all|every|new|your|the|each) )*branch|^use .* (?:for|as|in) (?:new )?branch (?:names?|prefix)/i;

const PREFIX =
  /^(?!(?:type|user(?:name)?|name|initials|ticket|scope|category|prefix|author|origin)\/)[a-z][\w-]*(?:\/|-$)/;
const NAMING_WORDS = words(
  "git new branch branches name named naming prefix prefixes prefixed format pattern convention must should need has have start begin with follow use one either that you create in kebab case",
);

/** "Branch names start with `feat/` or `fix/`". */
export function branchNameChecks({ masked, atoms, around, shared }: Sentence): CheckUse[] {
  const underHeading =
    /^branch/i.test(around.leadIns.at(-1) ?? "") &&
    /^(?:format|pattern|nam(?:es?|ing)|prefix(?:es)?|use|must)\b/i.test(masked);
  const isNaming = underHeading || NAMES_BRANCHES.test(masked);
  if (!isNaming || shared.condition || /\b(?:never|not|don't|no|for|when|if|off|from)\b/i.test(masked)) return [];
  // Examples show one prefix of perhaps many.
  const [stated = ""] = masked.split(/\be\.g\.|\bfor example\b|\bsuch as\b|\bexamples?\b|\{/i);
  const bare = /(?<![\w/])[a-z]+\/(?![a-z])/g;
  const names = [...atoms.in(stated).map((atom) => atom.text), ...(stated.match(bare) ?? [])];
  const prefixes = names.flatMap((name) => PREFIX.exec(name) ?? []);
  const lowerCase = /kebab[- ]case/i.test(masked);
  if (prefixes.length === 0 ? !lowerCase : prefixes.length < names.length) return [];
  const unread = isMadeOf(masked.replace(bare, ""), NAMING_WORDS) ? shared.unread : atoms.unmask(masked);
  return [use("branch-name", { prefixes, lowerCase }, { unread })];
}
