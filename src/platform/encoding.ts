import { isUtf8 } from "node:buffer";

export type Encoding = "utf8" | "utf16le" | "utf16be" | "latin1";

/** Windows PowerShell and Notepad write UTF-16; without a byte order mark it shows as a NUL beside each letter. */
export function sniffEncoding(head: Buffer): { encoding: Encoding; markLength: number } {
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return { encoding: "utf8", markLength: 3 };
  if (head[0] === 0xff && head[1] === 0xfe) return { encoding: "utf16le", markLength: 2 };
  if (head[0] === 0xfe && head[1] === 0xff) return { encoding: "utf16be", markLength: 2 };
  if (head[0] && head[1] === 0 && head[3] === 0) return { encoding: "utf16le", markLength: 0 };
  if (head[0] === 0 && head[1] && head[2] === 0) return { encoding: "utf16be", markLength: 0 };
  return { encoding: "utf8", markLength: 0 };
}

/** The encoding of a whole file: what is neither Unicode nor valid UTF-8 is taken as a Windows code page. */
export function detectEncoding(bytes: Buffer): { encoding: Encoding; markLength: number } {
  const sniffed = sniffEncoding(bytes);
  const legacy = sniffed.encoding === "utf8" && sniffed.markLength === 0 && !isUtf8(bytes);
  return legacy ? { encoding: "latin1", markLength: 0 } : sniffed;
}

// Where Windows-1252 differs from Latin-1: the characters at 0x80 to 0x9F.
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

export function decode(bytes: Buffer, encoding: Encoding): string {
  if (encoding === "utf16be") {
    return Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)))
      .swap16()
      .toString("utf16le");
  }
  const text = bytes.toString(encoding);
  return encoding === "latin1" ? text.replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252[c.charCodeAt(0) - 0x80] ?? c) : text;
}

/** A letter that the Windows code page lacks becomes `?`. */
export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf16be") return Buffer.from(text, "utf16le").swap16();
  if (encoding !== "latin1") return Buffer.from(text, encoding);
  const codePage = decode(Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)), encoding);
  return Buffer.from([...text].map((letter) => codePage.indexOf(codePage.includes(letter) ? letter : "?")));
}

/** A file's text whatever it was saved as, without a byte order mark and with LF line ends. */
export function decodeText(bytes: Buffer): string {
  const { encoding, markLength } = detectEncoding(bytes);
  return decode(bytes.subarray(markLength), encoding).replace(/\r\n?/g, "\n");
}
