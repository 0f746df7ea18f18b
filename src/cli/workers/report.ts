import { parentPort, workerData } from "node:worker_threads";
import { keepResults } from "../../platform/kept-results.ts";
import { assist } from "../../report/pool.ts";

keepResults();
assist(workerData, (done) => parentPort?.postMessage(done));
