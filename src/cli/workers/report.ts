import { parentPort, workerData } from "node:worker_threads";
import { assist } from "../../report/pool.ts";

assist(workerData, (done) => parentPort?.postMessage(done));
