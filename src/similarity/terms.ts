/** How often each term occurs in a text. */
export type Terms = Map<string, number>;

const longestWord = 24;

/** Enough stemming to join plurals and tenses: "queries", "query"; "sorted", "sorting", "sorts". */
function stem(word: string): string {
  if (word.length < 4) return word;
  if (word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  if (word.length > 5 && word.endsWith('ing')) return word.slice(0, -3);
  if (word.length > 4 && word.endsWith('ed')) return word.slice(0, -2);
  const singular = word.endsWith('s') && !word.endsWith('ss') ? word.slice(0, -1) : word;
  return singular.length > 3 && singular.endsWith('e') ? singular.slice(0, -1) : singular;
}

/** Words of two letters or more, numbers, and single Han characters, since Chinese has no spaces. */
export function termsOf(text: string): Terms {
  const terms: Terms = new Map();
  for (const word of text
    .normalize()
    .toLowerCase()
    .match(/[a-z]{2,}|\d+|\p{sc=Han}|[^\P{L}a-z\p{sc=Han}]{2,}/gu) ?? []) {
    const term = stem(word.slice(0, longestWord));
    terms.set(term, (terms.get(term) ?? 0) + 1);
  }
  return terms;
}
