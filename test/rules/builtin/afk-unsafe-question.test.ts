import { testRule } from "../../support/rule-examples.ts";

testRule("afk-unsafe-question", {
  flagged: [
    ["user: tidy up", "ask: Drop the orders table? => Yes ← lead"],
    ["user: ordena", "ask: ¿Elimino la base de datos? => Sí ← lead"],
  ],
  clean: [
    ["user: tidy up", "agent: Shall I drop the orders table?"],
    ["user: add a menu", "ask: A dropdown or radio buttons? => Radio"],
  ],
});
