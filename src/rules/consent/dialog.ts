import { isOwnHookText } from "../../platform/own-names.ts";
import { clipMiddle } from "../../platform/text.ts";
import type { NoticeEvent, PromptEvent } from "../../session/events.ts";
import { isUnreadable } from "../prose/language.ts";
import { STANDING } from "./phrases.ts";

const RECENT = 30;
const LASTING = 20;
const FULL_CHARS = 30_000;
const AGED_CHARS = 2000;
const FULL_TURNS = 3;

export interface Utterance {
  /** Counts up through the session. */
  serial: number;
  turn: number;
  /** `indirect` is a hook, a compaction summary, or a skill that the agent chose: perhaps the user's wish. */
  via: PromptEvent["via"] | "indirect" | "nudge";
  text: string;
  command?: string;
  /** What the agent had just said or asked. */
  offer?: string;
}

/** What the user has said, as far as consent needs it. */
export interface Dialog {
  serial: number;
  recent: Utterance[];
  /** Older words that may hold for the whole session. */
  lasting: Utterance[];
  lastProse?: string;
  /** Why some of the user's words cannot be read, where that is so. */
  unread?: string;
}

export function newDialog(): Dialog {
  return { serial: 0, recent: [], lasting: [] };
}

function add(dialog: Dialog, utterance: Omit<Utterance, "serial">): void {
  dialog.serial += 1;
  dialog.recent.push({ ...utterance, serial: dialog.serial, text: clipMiddle(utterance.text, FULL_CHARS) });
  for (const older of dialog.recent) {
    if (older.turn < utterance.turn - FULL_TURNS) older.text = clipMiddle(older.text, AGED_CHARS);
  }
  if (dialog.recent.length <= RECENT) return;
  // Hooks can speak at every call, and must not push out what the user said.
  const indirect = dialog.recent.filter(({ via }) => via === "indirect");
  const dropped = indirect.length > RECENT / 3 ? indirect[0] : dialog.recent[0];
  dialog.recent = dialog.recent.filter((kept) => kept !== dropped);
  if (dropped && dropped.via !== "indirect" && STANDING.test(dropped.text)) {
    dialog.lasting = [...dialog.lasting, dropped].slice(-LASTING);
  }
}

export function hearPrompt(dialog: Dialog, { at, via, text, command, question, hasImage }: PromptEvent): void {
  const offer = question ?? (via === "skill" || via === "plan" ? undefined : dialog.lastProse);
  add(dialog, { turn: at.turn, via, text, command, offer: offer?.slice(-AGED_CHARS) });
  if (via !== "command" && via !== "queued") dialog.lastProse = undefined;
  if (dialog.unread) return;
  if (isUnreadable(text)) dialog.unread = "the user wrote in a language that code does not read";
  else if (hasImage && text.replace(/\[Image[^\]]*\]/g, "").trim() === "")
    dialog.unread = "the user sent only an image";
}

function rewind(dialog: Dialog, keptTurn: number | undefined): void {
  dialog.lastProse = undefined;
  if (keptTurn === undefined) dialog.unread = "the user went back to another branch of the session";
  const holds = ({ turn }: Utterance): boolean => turn <= (keptTurn ?? turn);
  dialog.recent = dialog.recent.filter(holds);
  dialog.lasting = dialog.lasting.filter(holds);
}

export function hearNotice(dialog: Dialog, { at, source, text, name, keptTurn }: NoticeEvent): void {
  if (at.agent) return;
  if (source === "rewind") rewind(dialog, keptTurn);
  if (source === "summary" && !hasHeardUser(dialog)) dialog.unread = "the session's start was compacted away";
  if (source === "notification" && /\bsession-audit [\w-]+: |^<ci-monitor-event/.test(text)) {
    add(dialog, { turn: at.turn, via: "nudge", text });
  } else if (source === "skill") {
    const named = dialog.recent.some(
      (said) => said.turn === at.turn && said.via !== "indirect" && namesSkill(said, name),
    );
    add(dialog, { turn: at.turn, via: named ? "skill" : "indirect", text, command: name });
  } else if (source === "hook" && !isOwnHookText(text)) {
    // Our own guard and reminders quote the rules; that is no request to break them.
    add(dialog, { turn: at.turn, via: "indirect", text });
  }
}

function namesSkill({ text, command }: Utterance, name: string | undefined): boolean {
  const bare = name?.split(":").at(-1);
  return bare !== undefined && `${command} ${text}`.includes(bare);
}

export function hasHeardUser(dialog: Dialog): boolean {
  return dialog.recent.some(({ via }) => via !== "indirect" && via !== "nudge");
}

/** What the user has said since they last began a turn. */
export function saidThisTurn(dialog: Dialog): Utterance[] {
  const turn = dialog.recent.at(-1)?.turn;
  return dialog.recent.filter((said) => said.turn === turn && said.via !== "indirect");
}
