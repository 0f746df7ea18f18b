import { runInNewContext } from "node:vm";
import fc from "fast-check";

/** A hang in synchronous code would stop the test runner too, so each case runs where it can be interrupted. */
export function forAll(arbitrary, numRuns, holds) {
  const guarded = (value) => void runInNewContext("run()", { run: () => holds(value) }, { timeout: 60_000 });
  fc.assert(fc.property(arbitrary, guarded), { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns, endOnFailure: true });
}

/** Text made of these pieces and of stray characters, some of them many times over. */
function soup(pieces) {
  const piece = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...pieces) },
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  const run = fc.tuple(piece, fc.constantFrom(1, 1, 1, 1, 1, 1, 1, 1, 2, 60), fc.constantFrom(" ", " ", ""));
  return fc
    .array(run, { maxLength: 25, size: "max" })
    .map((runs) => runs.map(([text, times, gap]) => (text + gap).repeat(times)).join(""));
}

const pieces = (text) => [...text.split(/\s+/).map((piece) => piece.replaceAll("·", " ")), "\n", "\r\n", "\t"];

export const SHELL = soup(
  pieces(`git commit push checkout -b -m -F -C - -- constructor __proto__ cd rm mv sed -i tee cat echo printf %s sudo env
    npx bash·-c eval find -exec if then fi for·x·in do done case esac f() x= x=$x$x $x $\{x:- $( $(( ) ( { } [[ ]] <( ' " \`
    \\ $' <<E E <<< > >> 2>&1 | || && & ; # a.ts C:\\a @' '@ @" <# #> Set-Content -Value $env:TEMP =`),
);

export const INSTRUCTIONS = soup(
  pieces(`Never Always Don't Do·not Only Use run edit commit push force-push ask before after unless without instead·of
    or and to in main tests branch messages files must·start·with \`npm\` \`git·push\` \`*.ts\` \`src/**\` \`[a\` \`(\` \`{a,\`
    \`constructor\` __proto__ 72 characters # - 1. > | |---| \`\`\` \` ** <!-- --> --- paths: @a.md ✅ ❌ , . : ; ( ) [ ] "`),
);

export const PROSE = soup(
  pieces(`I You're·right all tests pass build works done fixed Shall·I Let·me·know commit push yes no don't not yet go·ahead
    sí haz·commit no·hagas ¿ ? ! . … , : - 1. # ** \` \`\`\` " > | ( ) Summary Co-Authored-By: Claude // /* */ TODO 12·failed`),
);

export const SECRETS = soup(
  pieces(`password token api_key DB_KEY = : " ' \\ :// @ Bearer Cookie: curl -u mysql -p eyJ . sk- ghp_ A1b2 -----BEGIN
    PRIVATE·KEY----- -----END [redacted] $1`),
);
