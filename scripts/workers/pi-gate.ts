export { gatePi } from "../../src/headless/pi-gate.ts";
