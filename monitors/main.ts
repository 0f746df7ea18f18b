// monitors.json starts this with no optimising compiler and a small young heap: it mostly sleeps, so memory matters more.
import { runMonitor } from "../src/monitors/loop.ts";
import { processSurroundings } from "../src/monitors/process.ts";

const name = process.argv[2] ?? "";
runMonitor(name, processSurroundings(name));
