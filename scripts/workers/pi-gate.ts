export { gatePi as default } from "../../src/headless/pi-gate.ts";
