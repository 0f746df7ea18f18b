export { gatePi } from "../../headless/pi-gate.ts";
