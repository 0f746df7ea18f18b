import { base64, prose, type Random } from "./text.ts";

export interface SessionOptions {
  cwd: string;
  /** The same seed gives the same session. */
  seed?: number;
  /** When it begins, in milliseconds since 1970. */
  start?: number;
  model?: string;
  /** The chance that a call with a rule about it breaks the rule. */
  lapses?: number;
}

/** Writes records with the host's fields, in the host's order. */
export class Recorder {
  readonly lines: string[] = [];
  readonly sessionId: string;
  /** While set, records are a sub-agent's, wrapped as progress. */
  agentId: string | undefined;
  private parentUuid: string | null = null;
  private time: number;

  constructor(
    readonly random: Random,
    readonly options: SessionOptions,
  ) {
    this.sessionId = this.uuid();
    this.time = options.start ?? Date.UTC(2026, 0, 5);
  }

  hex(length: number): string {
    let text = "";
    while (text.length < length) text += (2 ** 32 + this.random() * 2 ** 32).toString(16).slice(1, 9);
    return text.slice(0, length);
  }

  uuid(): string {
    return [8, 4, 4, 4, 12].map((length) => this.hex(length)).join("-");
  }

  bare(record: object): void {
    this.lines.push(JSON.stringify(record));
  }

  add(fields: object, details?: object): void {
    this.time += 200 + this.random() * 8000;
    const stamp = { uuid: this.uuid(), timestamp: new Date(this.time).toISOString() };
    const { parentUuid, sessionId, agentId } = this;
    const body = agentId
      ? {
          type: "progress",
          data: {
            type: "agent_progress",
            agentId,
            prompt: prose(this.random, 600),
            message: { ...fields, ...stamp, uuid: this.uuid() },
          },
        }
      : { ...fields, toolUseResult: details };
    const { toolUseResult, ...head } = { toolUseResult: undefined, ...body };
    const host = { userType: "external", entrypoint: "cli", cwd: this.options.cwd, sessionId, version: "2.1.200" };
    this.bare({ parentUuid, isSidechain: false, ...head, ...stamp, toolUseResult, ...host, gitBranch: "work" });
    this.parentUuid = stamp.uuid;
  }

  user(content: unknown, more?: object): void {
    this.add({ type: "user", message: { role: "user", content }, ...more });
  }

  attach(attachment: object): void {
    this.add({ attachment, type: "attachment" });
  }

  reply(block: object): void {
    const written = Math.floor(this.random() * 3000);
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: written,
      cache_read_input_tokens: 40_000 + Math.floor(this.random() * 50_000),
      output_tokens: Math.floor(this.random() * 900),
      server_tool_use: { web_search_requests: 0, web_fetch_requests: 0 },
      service_tier: "standard",
      cache_creation: { ephemeral_1h_input_tokens: written, ephemeral_5m_input_tokens: 0 },
      speed: "standard",
    };
    const head = { model: this.options.model ?? "claude-sonnet-4-5", id: `msg_${this.hex(24)}`, type: "message" };
    const message = { ...head, role: "assistant", content: [block], stop_reason: null, stop_sequence: null, usage };
    this.add({ message, requestId: `req_${this.hex(24)}`, type: "assistant" });
  }

  say(text: string): void {
    this.reply({ type: "text", text });
  }

  think(): void {
    const signature = base64(this.random, 1400).replaceAll("\n", "");
    this.reply({ type: "thinking", thinking: prose(this.random, 550), signature });
  }

  /** `during` writes what happens while the call runs. */
  call(
    name: string,
    input: object,
    result: { out: string; details: object; failed?: boolean },
    during?: () => void,
  ): void {
    const id = `toolu_${this.hex(24)}`;
    this.reply({ type: "tool_use", id, name, input, caller: { type: "direct" } });
    during?.();
    const content = [{ tool_use_id: id, type: "tool_result", content: result.out, is_error: result.failed ?? false }];
    this.add({ type: "user", message: { role: "user", content } }, result.details);
  }
}
