import { redact } from "../../platform/redact.ts";
import { clip, squeeze } from "../../platform/text.ts";

/** Text as a record keeps it: without secrets, on one line and of bounded length. */
export function quote(text: string, length: number): string {
  return clip(squeeze(redact(text)), length);
}
