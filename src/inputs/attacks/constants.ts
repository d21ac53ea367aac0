import { isPrime } from '../compile/operators.ts';
import type { Hash } from './collisions.ts';

const literal = String.raw`(?:0x[\da-f]{1,16}|\d{1,20}(?:\.\d{1,9})?(?:e\d{1,2})?)`;
const constantPattern = new RegExp(
  String.raw`(?<![\w.])(${literal})(?:(<<|\*\*)(\d{1,2}))?(?:\)?([+-])(\d{1,6})(?![\w.]))?`,
  'gi',
);

/** The code without comments, strings, digit separators, suffixes and the spaces around operators. */
export function bareCode(source: string): string {
  return source
    .replaceAll(/(?<=\d)['_](?=\d)/g, '')
    .replaceAll(/\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|^[ \t]*#(?![ \t]*define).*/gm, ' ')
    .replaceAll(/\b(\d+)[ul]{1,3}\b/gi, '$1')
    .replaceAll(/[ \t]+/g, ' ')
    .replaceAll(/ ?([^\w\s]) ?/g, '$1');
}

interface Constant {
  value: bigint;
  /** The name that it is given, if any. */
  name: string;
  /** The characters on its two sides. */
  sides: string;
}

function constantsOf(code: string): Constant[] {
  // A program may hold a long table of numbers; its other constants lie before or after that.
  const matches = [...code.matchAll(constantPattern)];
  return matches.toSpliced(500, matches.length - 1000).flatMap((match) => {
    const [whole, digits, operator, exponent, sign, offset] = match;
    const isFloat = !/^0x/i.test(digits!) && /[.e]/i.test(digits!);
    if (isFloat && !Number.isInteger(Number(digits))) return [];
    let value = BigInt(isFloat ? Number(digits) : digits!);
    if (operator) value = operator === '<<' ? value << BigInt(exponent!) : value ** BigInt(exponent!);
    const before = code.slice(Math.max(0, match.index - 80), match.index);
    const name = /(\w+)(?:\[\w*\])?(?:=|\{| )[({]*(?:[\w +]+\))?(?:[\w+]+,)*$/.exec(before)?.[1] ?? '';
    const sides = before.slice(-1) + code.charAt(match.index + whole.length);
    // In `h*31+7` the sum is not the constant.
    if (sign && !sides.startsWith('*')) value += sign === '+' ? BigInt(offset!) : -BigInt(offset!);
    return [{ value, name, sides }];
  });
}

/** A number as people write one: 1000000007, 1e9+7, 2^61-1 or (1LL << 61) - 1. */
export function constantIn(text: string): bigint | undefined {
  const [constant, ...others] = constantsOf(bareCode(text.replace('^', '**')));
  return others.length === 0 ? constant?.value : undefined;
}

const baseName = /base|seed|^[bpkx]\d?$/i;
const uniqueValues = (constants: Constant[]): bigint[] => [...new Set(constants.map(({ value }) => value))];

export const numbersIn = (code: string): bigint[] => uniqueValues(constantsOf(code));

export const wrapsAround = (code: string): boolean =>
  code.includes('*') && /unsigned|uint\d\d|size_t|hash|\bu(ll|64|32)\b/i.test(code);

const multiplies = (code: string, { name, sides }: Constant): boolean =>
  sides.includes('*') || (name !== '' && new RegExp(`\\*=?${name}\\b|\\b${name}(\\[\\w+\\])?\\*`).test(code));

export function moduliIn(code: string): bigint[] {
  const divides = ({ name, sides }: Constant): boolean =>
    sides.startsWith('%') || (name !== '' && new RegExp(`%=?${name}\\b`).test(code));
  const isModulus = (constant: Constant): boolean =>
    constant.value > 10_000n &&
    constant.value < 2n ** 64n &&
    (divides(constant) ||
      /mod/i.test(constant.name) ||
      (constant.value > 10n ** 8n &&
        isPrime(constant.value) &&
        !multiplies(code, constant) &&
        !baseName.test(constant.name)));
  return uniqueValues(constantsOf(code).filter(isModulus)).slice(0, 4);
}

/** Sets of hashes that the program may compute, the likeliest first. Each set is to collide at once. */
export function hashesIn(code: string): Hash[][] {
  const constants = constantsOf(code);
  const moduli = moduliIn(code);
  const likelihood = (constant: Constant): number =>
    Number(multiplies(code, constant)) +
    Number(baseName.test(constant.name)) +
    Number(constant.value > 20n && isPrime(constant.value)) / 2;
  const candidates = constants.filter(
    (constant) => constant.value > 2n && constant.value < 2n ** 64n && !moduli.includes(constant.value),
  );
  const ranked = candidates
    .map((constant) => ({ ...constant, score: likelihood(constant) }))
    .filter(({ score }) => score > 0);
  const bases = uniqueValues(ranked.sort((a, b) => b.score - a.score)).slice(0, 4);

  const sets: Hash[][] = [];
  const wrapping = wrapsAround(code)
    ? [/unsigned long|uint64|size_t|\bu(ll|64)\b/.test(code) ? 2n ** 64n : 2n ** 32n]
    : [];
  if (moduli.length > 1 && bases.length > 1) {
    const inOrder = uniqueValues(constants).filter((value) => bases.slice(0, moduli.length).includes(value));
    const paired = (order: bigint[]): Hash[] =>
      moduli.map((modulus, at) => ({ base: order[at % order.length]!, modulus }));
    sets.push(paired(inOrder), paired(inOrder.toReversed()));
  }
  for (const base of bases) if (moduli.length > 0) sets.push(moduli.map((modulus) => ({ base, modulus })));
  const crossed = (some: bigint[]): Hash[] =>
    bases.slice(0, 2).flatMap((base) => some.map((modulus) => ({ base, modulus })));
  if (bases.length > 1 && moduli.length === 1) sets.splice(1, 0, crossed(moduli));
  for (const modulus of wrapping) sets.push(...bases.slice(0, 2).map((base) => [{ base, modulus }]));
  if (wrapping.length > 0 && moduli.length === 1 && bases.length > 0) sets.push(crossed([...moduli, ...wrapping]));
  // Where the strings are too short to fool them all, one modulus may be the only one that matters.
  if (moduli.length > 1)
    sets.push(...bases.slice(0, 2).flatMap((base) => moduli.map((modulus) => [{ base, modulus }])));
  return sets;
}
