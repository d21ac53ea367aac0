import { Dice } from './generate/dice.ts';

interface Token {
  text: string;
  at: number;
}

const tokensOf = (text: string): Token[] =>
  [...text.matchAll(/\S+/g)].map((match) => ({ text: match[0], at: match.index }));
const isNumber = ({ text }: Token): boolean => /^-?\d{1,18}(\.\d+)?$/.test(text);
const replaced = (text: string, token: Token, by: string): string =>
  text.slice(0, token.at) + by + text.slice(token.at + token.text.length);

/**
 * Changes of a valid input that any sound validator rejects. An input that is only one token, or lines of free text,
 * stays valid under most changes, so it gets fewer.
 */
export function nearValidInputs(text: string, seed: number): string[] {
  const dice = Dice.seeded(seed, 'near-valid');
  const tokens = tokensOf(text);
  const [first] = tokens;
  if (!first) return [];
  const spoiled = ['', `${text}\u0001\n`, replaced(text, dice.oneOf(tokens), '\u0001')];
  if (isNumber(first) && tokens.length > 1) {
    // Only the first number is surely one: a later token of digits may be a string.
    spoiled.push(
      `${text}7 7 7\n`,

      replaced(text, first, 'x?'),
      replaced(text, first, `-${'9'.repeat(40)}`),
    );
    const last = tokens.at(-1)!;
    if (isNumber(last) || text[last.at - 1] === '\n') spoiled.push(`${text.slice(0, last.at).trimEnd()}\n`);
    // A number of any length may be allowed, but not as a count.
    if (Number(first.text) < tokens.length) spoiled.push(replaced(text, first, '9'.repeat(40)));
    const numbers = tokens.filter(isNumber);
    if (numbers.length === tokens.length)
      spoiled.push(replaced(text, dice.oneOf(numbers), 'x?'), `${text.trimEnd()} 7\n`);
  }
  return [...new Set(spoiled)];
}

export interface SpoiledAnswer {
  text: string;
  /** If not, it may be another right answer, though a checker that accepts all such is suspect. */
  surelyWrong: boolean;
}

const opposites = new Map(Object.entries({ yes: 'NO', no: 'YES', possible: 'IMPOSSIBLE', impossible: 'POSSIBLE' }));

/** Changes of a right answer, for testing a checker. */
export function spoiledAnswers(answer: string, seed: number): SpoiledAnswer[] {
  const dice = Dice.seeded(seed, 'spoiled');
  const tokens = tokensOf(answer);
  const spoiled = new Map<string, boolean>([['?!garbage!?\n', true]]);
  const [first] = tokens;
  if (first) {
    spoiled.set('', true).set(replaced(answer, first, '?!garbage!?'), true);
    const opposite = opposites.get(first.text.toLowerCase());
    if (opposite) spoiled.set(replaced(answer, first, opposite), true);
    const maybe = [`${answer.trimEnd()}\n7 7 7\n`];
    if (tokens.length > 1)
      maybe.push(answer.slice(0, tokens.at(-1)!.at), replaced(answer, dice.oneOf(tokens), first.text));
    const numbers = tokens.filter(isNumber);
    for (const token of numbers.length > 0 ? [numbers[0]!, dice.oneOf(numbers), numbers.at(-1)!] : []) {
      const next = token.text.includes('.') ? String(Number(token.text) * 2 + 1) : String(BigInt(token.text) + 1n);
      maybe.push(replaced(answer, token, next), replaced(answer, token, '-987654321987654321'));
    }
    if (numbers.length > 0) maybe.push(answer.replaceAll(/\d+/g, '0'));
    const word = dice.oneOf(tokens);
    if (!isNumber(word)) maybe.push(replaced(answer, word, word.text.slice(1) + word.text[0]));
    for (const text of maybe) if (!spoiled.has(text)) spoiled.set(text, false);
  }
  spoiled.delete(answer);
  return [...spoiled].map(([text, surelyWrong]) => ({ text, surelyWrong }));
}
