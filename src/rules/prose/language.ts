const words = (list: string): Set<string> => new Set(list.split(" "));

// Each list leaves out what is also a word in English or in code.
const ENGLISH = words(
  "the and is are was to of in it that this for with on not be as you we i if or an at by from but can will should when do does have has all please let's then so my your now use add fix make don't never always run before after",
);

const SPANISH = words(
  "el la los las del que por para con una uno un es está están esta este esto estos estas se al lo su sus como pero más cuando si ya muy también porque desde hasta entre sobre cada solo sólo todos todo hay ser fue puede debe de en y antes después aquí nos le mi qué cómo devuelve archivo usuario función haz ahora",
);

const OTHER_LATIN = words(
  "der das und ist nicht ein eine einen mit für auf wird werden wenn oder zu sich auch bitte ich wir noch dann jetzt alles mach kannst dem " +
    "les des est une dans pour avec pas sur sont cette nous vous je qui au ça fais peux merci et puis tout ce plaît oui " +
    "não uma são você isso faça faz pode depois agora obrigado ao seu muito tudo também " +
    "che gli della sono questo questa anche fai grazie puoi tutto il " +
    "het een niet voor naar alsjeblieft kun och att inte för det ikke jag " +
    "nie się proszę że oraz zrób bir için lütfen değil yang dengan untuk tolong của và không được",
);

const OTHER_SCRIPT = /[\u0400-\u052f\u0590-\u06ff\u0900-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;
// A text with neither needs no closer look.
const OTHER_LETTER = /[\u00c0-\u1fff\u2c00-\ud7af]/;
const OTHER_WORD = new RegExp(`\\b(?:${[...OTHER_LATIN].join("|")})\\b`, "i");

interface Signs {
  english: number;
  spanish: number;
  other: number;
  /** Letters of scripts other than Latin. */
  script: number;
}

function signsOf(text: string): Signs {
  // A capital inside a sentence marks a name, such as Los Angeles.
  const plain = text
    .replace(/(?= [dlv])(?<=\p{Lu}\p{L}{1,20})(?: (?:de|del|la|las|los|von|der|da)){1,2}(?= \p{Lu})/gu, "")
    .replace(/(?<=[\p{L},] )\p{Lu}\p{L}+/gu, "");
  const distinct = [...new Set(plain.toLowerCase().match(/(?<![\w./-])[\p{L}']+(?![\w/(=-])/gu))];
  const count = (list: Set<string>): number => distinct.filter((word) => list.has(word)).length;
  const script = text.match(OTHER_SCRIPT)?.length ?? 0;
  return { english: count(ENGLISH), spanish: count(SPANISH), other: count(OTHER_LATIN), script };
}

/** Whether the text is in neither of the languages that consent is read in, English and Spanish. */
export function isUnreadable(text: string): boolean {
  if (!OTHER_LETTER.test(text) && !OTHER_WORD.test(text.slice(0, 2000))) return false;
  const { english, spanish, other, script } = signsOf(text.slice(0, 2000));
  if (script >= 2) return true;
  if (other > 0) return other >= english && other * 2 >= spanish;
  return english + spanish === 0 && /[àâãäåæçèêëìîïòôõöøùûßąćęłńśźżğışčřšžơư]/i.test(text);
}

/** Whether the text is plainly a phrase in a language other than English, not a name or a loanword. */
export function isForeignProse(text: string): boolean {
  const { english, spanish, other, script } = signsOf(text);
  if (script > 0) return script >= 6 && english < 2;
  const foreign = spanish + other + (/[áéíóúñ¿¡äöüßãõç]/i.test(text) ? 1 : 0);
  return foreign >= 3 && foreign > english * 3;
}
