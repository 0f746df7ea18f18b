export const words = (text: string): Set<string> => new Set(text.split(" "));

const ARTICLES = words("a an the and or all any every each your our my of to be is are always please");

/** Whether each word of a masked text, or its singular, is in one of the lists. */
export function isMadeOf(text: string, ...lists: Set<string>[]): boolean {
  return (text.toLowerCase().match(/\p{L}[\p{L}']*/gu) ?? []).every((word) =>
    [ARTICLES, ...lists].some((list) => list.has(word) || list.has(word.replace(/s$/, ""))),
  );
}

/** Words that open a condition or a limit. */
export const NARROWS =
  /\b(?:in|on|for|to|with|without|when|if|unless|that|which|where|during|while|until|before|after|from|of|under|outside|between|as|by|is|are|only|but|at|inside)\b/i;

/** Words that make an exception. */
export const EXCEPTS =
  /\b(?:unless|except|exceptions?|exempt|other than|apart from|only (?:if|when|as|for|in)|(?:is|are|'s|'re) (?:\w+ )?(?:fine|ok|okay|(?<!not |never )(?:allowed|acceptable|permitted))|you (?:may|can)(?! ?not|'t)|feel free|last resort|(?:if|when|where) (?:\w+ )?(?:necessary|needed|possible|you must|you have to|unavoidable|required)|if you (?:really |absolutely )?(?:must|need|have)|fall ?back|no longer (?:applies|holds)|was (?:dropped|lifted))\b/i;
