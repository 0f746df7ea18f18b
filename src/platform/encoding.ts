import { isUtf8 } from "node:buffer";
import { library } from "./libraries.ts";
import { framingOf } from "./lines.ts";

/** What editors and shells on the three systems save. A longer list makes short files ambiguous. */
const SAVED_AS = ["ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];

function encodingOf(bytes: Buffer): string {
  const options = { includeEncodings: SAVED_AS, maxBytes: bytes.length + 1 };
  return library("jschardet").chardet.detect(bytes, options).encoding ?? "utf-8";
}

/** A file's text whatever it was saved as, without a byte order mark. */
export function decode(bytes: Buffer): string {
  // Nearly every file is plain UTF-8, and the detector is slow. UTF-16 with no mark can pass for it, but for its zeros.
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  return library("iconv-lite").decode(bytes, encodingOf(bytes));
}

/** The same with LF line ends. */
export function decodeText(bytes: Buffer): string {
  return decode(bytes).replace(/\r\n?/g, "\n");
}

/** A letter that the encoding lacks becomes `?`. Hooks write UTF-8, for which no library is loaded. */
export function encode(text: string, encoding: string): Buffer {
  return encoding === "utf-8" ? Buffer.from(text) : library("iconv-lite").encode(text, encoding);
}

/** The bytes that go on from `existing` in its own encoding. */
export function encodeAfter(existing: Buffer, text: string): Buffer {
  const encoding = encodingOf(existing);
  // The detector names neither the byte order behind a mark, nor what an ASCII file would hold other letters as.
  const unnamed = encoding === "ascii" || encoding === "UTF-16";
  return encode(text, unnamed ? framingOf(existing).encoding : encoding);
}
