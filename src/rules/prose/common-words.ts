const words = (list: string): Set<string> => new Set(list.split(" "));

// Each list leaves out what is also a word in English or in code.
export const ENGLISH = words(
  "the and is are was to of in it that this for with on not be as you we i if or an at by from but can will should when do does have has all please let's then so my your now use add fix make don't never always run before after",
);

export const SPANISH = words(
  "el la los las del que por para con una uno un es está están esta este esto estos estas se al lo su sus como pero más cuando si ya muy también porque desde hasta entre sobre cada solo sólo todos todo hay ser fue puede debe de en y antes después aquí nos le mi qué cómo devuelve archivo usuario función haz ahora",
);

export const OTHER_LATIN = words(
  "der das und ist nicht ein eine einen mit für auf wird werden wenn oder zu sich auch bitte ich wir noch dann jetzt alles mach kannst dem " +
    "les des est une dans pour avec pas sur sont cette nous vous je qui au ça fais peux merci et puis tout ce plaît oui " +
    "não uma são você isso faça faz pode depois agora obrigado ao seu muito tudo também " +
    "che gli della sono questo questa anche fai grazie puoi tutto il " +
    "het een niet voor naar alsjeblieft kun och att inte för det ikke jag " +
    "nie się proszę że oraz zrób bir için lütfen değil yang dengan untuk tolong của và không được",
);
