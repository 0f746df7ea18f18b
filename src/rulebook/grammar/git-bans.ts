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

function takeBranches(text: string, atoms: Atoms): { branches: string[]; rest: string } {
  const branches: string[] = [];
  let rest = text;
  for (
    let match = BRANCH.exec(text);
    match;
    match = BRANCH.exec(rest.replace(/^(?:,? or |,? and |, |\/)(?:to |on )?/, ""))
  ) {
    const name = atoms.in(match[1] ?? "")[0]?.text ?? match[1]?.toLowerCase() ?? "";
    if (!/^[\w./*-]+$/.test(name)) break;
    branches.push(...(name === "default" ? ["main", "master"] : [name.replace(/^origin\//, "")]));
    rest = match.input.slice(match[0].length);
  }
  return { branches, rest };
}

const NO_TARGET = new RegExp(
  `^(${ACTION}(?:(?:,? or |,? and |, |/)${ACTION})*)(?: directly| here| there| straight)*$`,
  "i",
);

export const branchBan: BanReader = ({ rest: whole, atoms, topic, antecedents, limits }) => {
  const spoken = whole.replace(
    /^(?:run |use )?⟦\d+⟧/,
    (span) => /^git (commit|push)$/.exec(atoms.in(span)[0]?.text ?? "")?.[1] ?? span,
  );
  // In "`main`: no direct commits", the branch came first.
  const targetless =
    antecedents.length > 0 || new RegExp(`\\b(?:${USUAL_BRANCH}) (?:branch )?is protected`, "i").test(topic)
      ? NO_TARGET.exec(spoken)
      : null;
  const [, actions = "", target = "it"] = ON_BRANCH.exec(spoken) ?? targetless ?? [];
  const pronoun = /^(?:either(?: of them| one)?|it|them|these(?: branches)?|those|this branch|that branch)\b/i.exec(
    target,
  )?.[0];
  const inProse = topic.match(new RegExp(`\\b(?:${USUAL_BRANCH})\\b(?= (?:is|are|and|branch))`, "g")) ?? [];
  const isBranch = (name: string): boolean =>
    new RegExp(`^(?:${USUAL_BRANCH})\\b`).test(name) || (/branch/i.test(topic) && /^[\w/*-]+$/.test(name));
  const earlier = antecedents.length > 0 ? antecedents.map(({ text }) => text).filter(isBranch) : inProse;
  const { branches, rest } = pronoun
    ? { branches: earlier, rest: target.slice(pronoun.length) }
    : takeBranches(target, atoms);
  const forced = /force/i.test(actions);
  const never = [
    ...(/commit|work/i.test(actions) ? ["commit"] : []),
    ...(/(?<!force[- ]?)push/i.test(actions) ? ["push"] : []),
    ...(forced ? ["force-push"] : []),
  ];
  return branches.length > 0 && never.length > 0
    ? [use("protected-branch", { branches: [...new Set(branches)], never }, limits(rest))]
    : undefined;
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
  const spoken = whole.replace(
    /⟦\d+⟧/g,
    (span) => /^git (?:commit|push)$/.exec(atoms.in(span)[0]?.text ?? "")?.[0] ?? span,
  );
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
  if (found.condition && !/^(?:unless|until|without|if|when)/i.test(found.condition)) return undefined;
  if (found.condition && /^without|^until|pass|fail|test/i.test(found.condition)) return undefined;
  return [
    use(
      "commit-authorization",
      { actions: ["commit", "push"].filter((action) => named.toLowerCase().includes(action)) },
      found,
    ),
  ];
};

const NAMES_BRANCHES =
  /^(?:(?:all|every|new|feature|topic|your|git) )*branch(?:es|(?:'s)? names?| naming(?: \w+)?| prefix(?:es)?| format)?(?: (?:that )?you (?:create|make|open))?(?::| [—–-]| (?:must|should|needs?|takes?|gets?|ha(?:ve|s) to|always|starts?|begins?|follows?|uses?|are (?:named|prefixed)|is (?:named|prefixed)|look like)\b)|^(?:always )?(?:name|prefix|start) (?:(?:all|every|new|your|the|each) )*branch|^use .* (?:for|as|in) (?:new )?branch (?:names?|prefix)/i;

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
  const prefixes = names.flatMap(
    (name) =>
      /^(?!(?:type|user(?:name)?|name|initials|ticket|scope|category|prefix|author|origin)\/)[a-z][\w-]*(?:\/|-(?=$|[<{]))/.exec(
        name,
      ) ?? [],
  );
  const lowerCase = /kebab[- ]case/i.test(masked);
  if (prefixes.length === 0 ? !lowerCase : prefixes.length < names.length) return [];
  const unread = isMadeOf(masked.replace(bare, ""), NAMING_WORDS) ? shared.unread : atoms.unmask(masked);
  return [use("branch-name", { prefixes, lowerCase }, { unread })];
}
