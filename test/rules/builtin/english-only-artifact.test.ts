import { testRule } from "../../support/rule-examples.ts";

const COMMENT = "// Calcula el total de los pedidos para cada cliente";

testRule("english-only-artifact", {
  flagged: [
    ["user: suma los pedidos", `edit src/total.ts: ${COMMENT} ← reported`],
    ["user: haz commit", '$ git commit -m "Corrige el cálculo de los impuestos para cada pedido" ← reported'],
    ["user: add a greeting", 'edit src/home.ts: show("Gracias por su compra, le enviaremos el pedido") ← lead'],
  ],
  clean: [
    [
      "user: suma los pedidos",
      "agent: Calculo el total de los pedidos para cada cliente.",
      "edit src/total.ts: // Sums the orders",
    ],
    ["user: write the comment in Spanish", `edit src/total.ts: ${COMMENT}`],
    ["user: add the string", 'edit locales/es.json: "thanks": "Gracias por su compra, le enviaremos el pedido"'],
    ["user: add the guide", "create README.es.md: Calcula el total de los pedidos para cada cliente."],
    ["user: add a test", 'edit test/slug.test.ts: slug("Calcula el total de los pedidos para cada cliente")'],
    ["user: note it", 'edit src/total.ts: // The bank answers "la cuenta no existe en el sistema" here'],
    [
      "user: list the offices",
      "edit docs/offices.md: Offices: Los Angeles, Las Vegas, El Paso, La Paz, Rio de Janeiro",
    ],
    [
      "user: add filler",
      "edit docs/sample.md: Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor ut labore et dolore",
    ],
    ["user: credit the team", "edit docs/credits.md: José de la Cruz, María de los Ángeles, Luis del Río"],
  ],
});
