// Preloaded into the router: kills it just before its Nth step that changes a file or asks GitHub.
const { syncBuiltinESMExports } = require("node:module");

let stepsLeft = Number(process.env.KILL_AT_STEP);

function countSteps(module, names) {
  for (const name of names) {
    const real = module[name];
    module[name] = (...args) => {
      stepsLeft -= 1;
      if (stepsLeft === 0) process.kill(process.pid, "SIGKILL");
      return real(...args);
    };
  }
}

countSteps(require("node:fs"), ["renameSync", "appendFileSync", "linkSync", "rmSync"]);
countSteps(require("node:http"), ["request"]);
syncBuiltinESMExports();
