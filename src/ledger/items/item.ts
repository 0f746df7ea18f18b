export const ITEM_KINDS = ["skill", "command", "agent"] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** A skill, command or agent, as its file describes it. */
export interface InventoryItem {
  /** As the host lists it, with its plugin's prefix. */
  name: string;
  aliases: string[];
  kind: ItemKind;
  scope: "project" | "user" | "plugin" | "registry";
  /** `NAME@MARKETPLACE`. */
  plugin?: string;
  /** None where a manifest declares an item that is not installed. */
  path?: string;
  description: string;
  /** About how much context its entry takes in every session. */
  tokens: number;
  /** The items that it uses without a call: an agent's preloaded skills, a forked skill's agent. */
  loads: string[];
}
