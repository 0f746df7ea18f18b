import { expect, test } from "vitest";
import { dependentsOf, importersIn } from "../../src/trail/imports/graph.ts";

test.each([
  ["src/a.ts", 'import {\n  x,\n} from "./lib";', "src/lib/index.ts", "lib/index.ts"],
  ["src/a.tsx", 'const x = await import("@/auth/x");', "src/auth/x.ts", "src/oauth/x.ts"],
  ["a.ts", 'export * from "./x.js";\nimport "react";', "x.ts", "react.ts"],
  ["app/api/a.py", "from ..auth import (\n  tokens,\n)", "app/auth/tokens.py", "app/api/tokens.py"],
  ["a.py", "import os, app.auth as auth", "server/app/auth/__init__.py", "app/os.py"],
  ["cmd/a.go", 'import (\n\t"example.com/m/internal/auth"\n\t"net/http"\n)', "internal/auth/x.go", "http/x.go"],
  ["src/a.rs", "use crate::auth::store::Token;", "src/auth/store.rs", "src/store.rs"],
  ["A.java", "import com.shop.Cart;", "src/main/java/com/shop/Cart.java", "src/org/Cart.java"],
  ["src/a.c", '#include "auth/x.h"', "include/auth/x.h", "include/x.h"],
  ["lib/a.rb", "require_relative 'auth/x'", "lib/auth/x.rb", "auth/x.rb"],
])("%s: %j", (file, text, imported, nearMiss) => {
  const importers = importersIn([file, imported, nearMiss, "go.mod"], (name) =>
    name === file ? text : "module example.com/m",
  );
  expect([...importers.keys()]).toEqual([imported]);
});

test("a cycle of imports ends", () => {
  const importers = importersIn(["a.ts", "b.ts"], (name) => `import "./${name === "a.ts" ? "b" : "a"}";`);
  expect(dependentsOf(["a.ts"], importers)).toMatchObject([{ file: "b.ts", depth: 1 }]);
});
