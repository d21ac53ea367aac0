import { UsageError } from '../../errors.ts';
import type { Bound, FieldSpec, Range } from '../../problems/input-spec.ts';
import { type Int, magnitude, toInt } from '../integers.ts';
import { type Domain, emptyScope, type Expression, type Interval } from '../nodes.ts';
import { compileNumber, constant, type Names } from './expression.ts';

export function compileInterval(range: Range, names: Names, compile = compileNumber): Interval {
  const low = compile(Array.isArray(range) ? range[0] : range, names);
  const high = Array.isArray(range) ? compile(range[1], names) : low;
  if (low.slots.length + high.slots.length === 0 && low.evaluate(emptyScope()) > high.evaluate(emptyScope()))
    throw new UsageError(`the range [${low.text}, ${high.text}] is empty`);
  return { low, high };
}

export function compileDomain({ values, oneOf, alphabet, decimals, digits }: FieldSpec, names: Names): Domain {
  if ([values, oneOf, alphabet].filter((given) => given !== undefined).length !== 1)
    throw new UsageError('give exactly one of "values", "oneOf" and "alphabet"');
  if (alphabet !== undefined) return withCodes(listed('letter', lettersOf(alphabet)));
  if (oneOf !== undefined) return listed('word', wordsOf(oneOf));
  if (decimals !== undefined) return real(values!, decimals, names);
  const interval = compileInterval(values!, names);
  if (digits === undefined) return { kind: 'integer', ...interval, show: String, parse: parseInteger };
  return {
    kind: 'integer',
    ...interval,
    show: (value) => String(value).padStart(digits, '0'),
    parse: (token) => (token.length === digits && /^\d+$/.test(token) ? toInt(BigInt(token)) : undefined),
  };
}

/** Refuses a plus sign, a leading zero and -0. */
function parseInteger(token: string): Int | undefined {
  const start = Number(token.charCodeAt(0) === 45);
  if (token.length === start || token.length > 1300 || (token.charCodeAt(start) === 48 && token.length > 1))
    return undefined;
  let value = 0;
  for (let at = start; at < token.length; at++) {
    const digit = token.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  return token.length > 15 ? toInt(BigInt(token)) : start === 0 ? value : -value;
}

function real(range: Range, decimals: number, names: Names): Domain {
  const parse = (token: string): Int | undefined => {
    const [, whole, fraction = ''] = /^(-?(?:0|[1-9]\d{0,300}))(?:\.(\d+))?$/.exec(token) ?? [];
    if (whole === undefined || fraction.length > decimals) return undefined;
    return toInt(BigInt(whole + fraction.padEnd(decimals, '0')));
  };
  const show = (value: Int): string => {
    const digits = String(magnitude(value)).padStart(decimals + 1, '0');
    return `${value < 0 ? '-' : ''}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  };
  const scaled = (bound: Bound): Expression => {
    const literal = parse(
      typeof bound === 'number' && /e-/.test(String(bound)) ? bound.toFixed(decimals) : String(bound),
    );
    if (literal !== undefined) return { ...constant(literal), text: String(bound) };
    return { ...compileNumber(`(${bound})*10^${decimals}`, names), text: String(bound) };
  };
  return { kind: 'real', ...compileInterval(range, names, scaled), show, parse };
}

function listed(kind: 'letter' | 'word', given: string[]): Domain {
  const symbols = [...new Set(given)];
  const places = new Map(symbols.map((symbol, place) => [symbol, place]));
  return {
    kind,
    symbols,
    low: constant(0),
    high: constant(symbols.length - 1),
    show: (value) => symbols[value as number]!,
    parse: (token) => places.get(token),
  };
}

function withCodes(domain: Domain): Domain {
  const ofValue = Uint8Array.from(domain.symbols!, (letter) => letter.charCodeAt(0));
  return { ...domain, codes: { ofValue, toValue: new Int8Array(128).map((_, code) => ofValue.indexOf(code)) } };
}

/** Numbers are kept in their order, so that `order` means what it says. */
function wordsOf(given: Bound[]): string[] {
  const words = given.map(String);
  const bad = words.find((word) => !/^\S+$/.test(word));
  if (bad !== undefined) throw new UsageError(`"${bad}" is not one word`);
  return words.some((word) => Number.isNaN(Number(word))) ? words : words.sort((a, b) => Number(a) - Number(b));
}

/** A dash makes a range only between two digits, two letters of one case, or as in " -~" and "!-~". */
function lettersOf(alphabet: string): string[] {
  if (/[^ -~]/.test(alphabet)) throw new UsageError('an alphabet holds printable ASCII characters only');
  const letters = alphabet.replaceAll(/\d-\d|[a-z]-[a-z]|[A-Z]-[A-Z]|[ !]-~/g, (range) => {
    const [first, last] = [range.charCodeAt(0), range.charCodeAt(2)];
    if (first > last) throw new UsageError(`the range ${range} is empty`);
    return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, offset) => first + offset));
  });
  return letters.split('');
}
