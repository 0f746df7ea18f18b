import * as z from "zod/mini";
import { described, optionalSetting, section } from "./describe.ts";

export const monitorSettings = {
  packs: described(
    "Opt-in features; `monitors: true` turns the monitors on",
    z._default(z.record(z.string(), z.boolean()), {}),
  ),
  board: section("The GitHub Projects board that the monitors read", {
    projectOwnerLogin: optionalSetting("Who owns the board", z.string()),
    projectNumber: optionalSetting("The number in the board's address", z.int()),
    projectOwnerType: optionalSetting("What the owner is", z.enum(["organization", "user"])),
  }),
};

export const monitorUserOnly: string[] = [];
