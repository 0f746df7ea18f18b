// A cache that holds people's own words is encrypted, with a key made from what it was made of. It cannot be opened
// once that is gone, and one that does not open is known to be outdated or damaged.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import type { JsonObject } from "./json.ts";
import { BUILD_ID } from "./version.ts";

export interface Sealed {
  iv: string;
  tag: string;
  data: string;
}

const CIPHER = "aes-256-gcm";

export function parseSealed({ iv, tag, data }: JsonObject): Sealed | undefined {
  return typeof iv === "string" && typeof tag === "string" && typeof data === "string" ? { iv, tag, data } : undefined;
}

/** It differs from build to build. */
export function sealingKey(...sources: (string | Buffer)[]): Buffer {
  return sources.reduce((hash, source) => hash.update(source), createHash("sha256").update(BUILD_ID)).digest();
}

export function seal(key: Buffer, value: object): Sealed {
  const iv = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, iv);
  const data = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]).toString("base64");
  return { iv: iv.toString("base64"), tag: cipher.getAuthTag().toString("base64"), data };
}

/** Throws where the key does not fit. It opens only for the build that sealed it, so its shape needs no check. */
export function unseal<Value>(key: Buffer, { iv, tag, data }: Sealed): Value {
  const decipher = createDecipheriv(CIPHER, key, Buffer.from(iv, "base64"));
  decipher.setAuthTag(Buffer.from(tag, "base64"));
  return JSON.parse(Buffer.concat([decipher.update(data, "base64"), decipher.final()]).toString());
}
