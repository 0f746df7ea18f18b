import { testRule } from "../../support/rule-examples.ts";

const reads = (count) => Array.from({ length: count }, (_, index) => `read src/part${index}.ts`);
const edits = (text) => ["a", "b", "c", "d"].map((name) => `edit src/${name}.ts: ${text(name)}`);
const last = (steps, mark) => [...steps.slice(0, -1), `${steps.at(-1)} ← ${mark}`];

testRule("delegation-inline-stretch", {
  flagged: [
    ["user: how does billing work?", ...last(reads(8), "reported")],
    ["user: how does billing work?", ...last(reads(5), "lead")],
    [
      "user: add refunds",
      ...last(
        edits((name) => `if (${name}) {\nrefund();\n}`),
        "reported",
      ),
    ],
    ["user: look into it", ...last(Array(24).fill("$ ls"), "reported")],
  ],
  clean: [
    ["user: how does billing work?", ...reads(4)],
    ["user: how does billing work?", ...reads(4), "user: and refunds?", ...reads(4)],
    ["user: how does billing work?", "delegate Explore: map billing", ...reads(8)],
    ["user: read it yourself", ...reads(8)],
    ["user: add the guard", ...edits(() => "if (off) {\nreturn;\n}")],
    [
      "user: how does billing work?",
      "agent: I am keeping this inline rather than delegating: the files are tiny.",
      ...reads(8),
    ],
  ],
});
