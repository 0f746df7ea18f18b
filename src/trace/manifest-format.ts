import * as z from "zod/mini";
import { described, optionalSetting } from "../config/describe.ts";

export const MANIFEST = "manifest.json";

export const workerAttemptSchema = z.looseObject({
  id: described("Names the attempt in reports", z.union([z.string(), z.number()])),
  status: described("The runner's word for how it ended, such as `superseded`", z.nullish(z.string())),
  protocol: described("The trace's format. The content decides where they differ", z.nullish(z.string())),
  trace: described("The worker's standard output, relative to the run folder", z.string()),
  stderr: described("Its standard error, which the analyser may read too", z.nullish(z.string())),
  exit_code: described("What it exited with", z.nullish(z.number())),
});

const version = optionalSetting("The version of this format", z.literal(1));

export const manifestSchema = z.looseObject({ v: version, attempts: z.array(workerAttemptSchema) });

/** Leaves the attempts unchecked, so that one bad entry costs only itself. */
export const manifestOutline = z.looseObject({ v: version, attempts: z.array(z.unknown()) });
