// The entry point of action.yml.
import { runAction } from "../action/run.ts";

runAction().then((code) => {
  process.exitCode = code;
});
