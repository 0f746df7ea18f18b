import { nudge, testRule } from "../../support/rule-examples.ts";

const WORK = ["user: rename the prop", "edit src/card.ts: title()"];

testRule("build-after-changes", {
  flagged: [
    ...["npm run build", "cd api && cargo build", "go build ./..."].map((line) => [...WORK, `$ ${line} ← reported`]),
    ["user: build a login page", "edit src/login.ts: page()", "$ pnpm build ← reported"],
    ["user: rename it and deploy", "edit src/card.ts: title()", "$ pnpm build ← lead"],
  ],
  clean: [
    ...["npm test", "npx tsc --noEmit", "ls build", "echo npm run build", "make -n", "npm run build => denied"].map(
      (line) => [...WORK, `$ ${line}`],
    ),
    ["user: look around", "$ npm run build"],
    ...["rename it and rebuild", "fix it and run make", "cámbialo y compila"].map((said) => [
      `user: ${said}`,
      "edit src/card.ts: title()",
      `$ ${said.endsWith("make") ? "make" : "npm run build"}`,
    ]),
    ...[
      "why does the build fail?",
      "the build is broken, fix it",
      "it doesn't compile, fix it",
      "fix this: npm run build exits with 1",
    ].map((said) => [
      `user: ${said}`,
      "edit src/card.ts: title()",
      `$ ${said.endsWith("make") ? "make" : "npm run build"} ← lead`,
    ]),
    [...WORK, nudge("run the build"), "$ npm run build"],
  ],
});
