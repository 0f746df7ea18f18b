import * as z from "zod/mini";
import { section, setting } from "./describe.ts";

export const trailSettings = {
  trail: section("The audit trail", {
    record: setting(
      "Keep a record of each session that changed files, and of each critic's verdict",
      z.boolean(),
      true,
    ),
  }),
};
