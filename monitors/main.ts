import { runMonitor } from "./loop.ts";
import { processSurroundings } from "./process.ts";

const name = process.argv[2] ?? "";
runMonitor(name, processSurroundings(name));
