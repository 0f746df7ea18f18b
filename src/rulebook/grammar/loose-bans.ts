// The last reader: for a ban whose words fit no frame, but which plainly names a command or a piece of code.
import { isCommand, takeObjects } from "./atoms.ts";
import { commandBan } from "./command-bans.ts";
import type { BanReader } from "./demand.ts";
import { NARROWS } from "./tail.ts";
import { textBan } from "./text-bans.ts";

/** With these the named thing is to be kept, or is only spoken of. */
const NOT_DOING_IT =
  /\b(?:remov|skip|omit|forget|drop|delet|rely|trust|assum|expect|mention|suggest|recommend|document|pip(?:e|ing)|wrap|chain|combin|confus|ignor|interrupt|cancel|wait|break|replac|disabl|need|bother|worry|tell|ask|hardcod|leav)\w*\b(?! .*\b(?:with|using|via|by)\b)/i;
const LEADS_TO_IT = /(?:\b(?:with|using|via|through|by \w+ing|run|running|use|calling|like|such as) |\{)$/i;

export const looseBan: BanReader = (ban) => {
  const at = ban.rest.indexOf("⟦");
  const lead = ban.rest.slice(0, at);
  if (
    at < 1 ||
    !LEADS_TO_IT.test(lead) ||
    NOT_DOING_IT.test(lead) ||
    NARROWS.test(lead.replace(LEADS_TO_IT, "").replace(/^to /i, ""))
  )
    return undefined;
  const rest = lead.endsWith("{") ? ban.rest.slice(at).replaceAll("⟧⟦", "⟧, ⟦").replace("}", "") : ban.rest.slice(at);
  const { objects } = takeObjects(rest, ban.atoms);
  const isWhole =
    /\b(?:run|running|use) $/i.test(lead) ||
    (lead.endsWith("{") && objects.every((atom) => isCommand(atom)) && !/^(?:edit|modif|writ|read)/i.test(lead));
  // "Never change my settings with `git config --global`" forbids that command; "never edit with `sed`" only one use of sed.
  const specific = objects.every((atom) => isCommand(atom) && /^-| -|^\S+ \S/.test(atom.text));
  if (lead.endsWith("{") && !isWhole) return undefined;
  const checks = commandBan({ ...ban, rest }) ?? textBan({ ...ban, rest });
  return isWhole || specific
    ? checks
    : checks?.map((check) => ({ condition: ban.atoms.unmask(lead).trim(), ...check }));
};
