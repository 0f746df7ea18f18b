import { type ProseSentence, proseSentences, wholeWords } from "./sentences.ts";

const SESSION =
  "(?:the|this|our) (?:session|conversation|chat)(?! (?:cookie|token|id|store|object|when|after|on|in|if|before|handler|pool)\\b)";

const CLOSE = wholeWords(
  `(?:close|end|clear|wrap up|close out|finish) ${SESSION}`,
  "(?:start|starting|open|continue in|continuing in|pick this up in|move to) an? (?:new|fresh|clean) (?:session|conversation|chat)",
  "call it a day|wrap (?:things |it )?up (?:here|for today|for now)",
  "(?:cerrar|cerramos|cerremos|cierro|terminar|terminamos) (?:la |esta )?(?:sesión|conversación)",
  "(?:seguir|seguimos|continuar|continuamos|abrir|empezar) (?:en )?una (?:sesión nueva|nueva sesión)",
);
const CLEAR_COMMAND = /(?:^|[\s`(])\/(?:clear|exit)\b(?![/-])/;
const PROPOSING = wholeWords(
  "shall|should (?:we|i)|suggest|recommend|let's|we (?:can|could|should)|you (?:can|could|should|may|might)|want (?:me )?to|would you like|good (?:time|moment|point|place)|feel free|time to|safe to|ready to|how about|consider|go ahead|^(?:please )?(?:run|type) (?:/|_{7,8}(?!_))",
  "podemos|puedes|podés|sugiero|recomiendo|cerramos|cerremos|terminamos|quieres|conviene|buen momento",
);
const NOT_PROPOSING = wholeWords(
  "no need|don't|do not|not yet|won't|no hace falta|logout|log out|database|db|sqlalchemy|ssh|tmux|browser|websocket|cookies?|users?|server|client|button|(?:session|conversation|chat) with|for (?:it|them|this) to|to (?:load|take effect|pick up)",
);

/** The sentence in which the agent proposes to close or clear the session. */
export function closeProposalIn(text: string): ProseSentence | undefined {
  if (!/sess|sesi|conversa|chat|\/clear|\/exit|wrap|a day/i.test(text)) return undefined;
  return proseSentences(text).find(
    ({ own, text: whole }) =>
      (CLOSE.test(own) || (CLEAR_COMMAND.test(whole) && !/["“]/.test(whole))) &&
      PROPOSING.test(own) &&
      !NOT_PROPOSING.test(own),
  );
}

/** The user's ways to ask for a close, or about one. */
export const USER_CLOSES = wholeWords(
  "clos(?:e|ing) (?:the |this |our )?(?:session|chat|out|up)|(?:end|new|fresh) (?:the |this )?session|wrap(?:ping)? (?:it |things |this )?up|call it",
  "(?:done|enough|all|it|stop(?:ping)?|finished) for (?:today|now|the day|tonight)|(?:i'?m|we'?re|we are|are we|i am) (?:all )?(?:done|finished|off)|that'?s (?:all|it)",
  "stop here|signing off|logging off|heading out|gotta (?:go|run)|good ?night|bye|tomorrow|/clear|/exit|start over|start fresh|context|handoff|let'?s close",
  "cerremos|cerrar|cierra|cerramos|por hoy|terminamos|terminemos|me voy|mañana|contexto|eso es todo",
);
