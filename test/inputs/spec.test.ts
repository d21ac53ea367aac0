import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { UsageError } from '../../src/errors.ts';
import { compileNumber } from '../../src/inputs/compile/expression.ts';
import { emptyScope } from '../../src/inputs/nodes.ts';
import { compileSpec } from '../../src/inputs/spec.ts';
import { suiteInputs } from '../../src/inputs/suite.ts';
import { validate } from '../../src/inputs/validate.ts';
import { InputSpec } from '../../src/problems/input-spec.ts';
import { catalogue, specOf, take } from './specs.ts';

const evaluate = (text) => compileNumber(text, new Map()).evaluate(emptyScope());

test.each([
  ['-10^9', -1e9],
  ['2^3^2', 512],
  ['2.5*10^5 - 2e5', 50_000],
  ['2·10^18 + 1', 2_000_000_000_000_000_001n],
  ['10^18 / 10^10', 1e8],
  ['-7 / 2', -4],
  ['-7 % 2', 1],
  ['0 * -1', 0],
  ['min(5, 3, 4) + gcd(12, 18) * abs(-2)', 15],
  ['1 ≤ 2 < 2', 0],
  ['xor(5, 3, 2^60)', 2n ** 60n + 6n],
  ['3 > 2 > 1 && !(1 == 2)', 1],
  ['prime(2^61-1) + prime(998244353) + prime(97)', 3],
  ['prime(3215031751) + prime(1) + prime(1681)', 0],
])('%s is %s', (text, value) => expect(evaluate(text)).toBe(value));

test('arithmetic is exact across 2^53', () => {
  const integer = fc.oneof(fc.bigInt(-(2n ** 54n), 2n ** 54n), fc.bigInt(-(2n ** 27n), 2n ** 27n), fc.bigInt());
  fc.assert(
    fc.property(integer, integer, integer, (a, b, c) => {
      expect(BigInt(evaluate(`${a} * ${b} - ${c} + ${a}`))).toBe(a * b - c + a);
      if (b <= 0n) return;
      const rest = ((a % b) + b) % b;
      expect([evaluate(`(${a}) / ${b}`), evaluate(`(${a}) % ${b}`)].map(BigInt)).toEqual([(a - rest) / b, rest]);
    }),
    { numRuns: 500 },
  );
});

test('any expression is refused with a reason, or can be evaluated on any input', () => {
  const token = fc.constantFrom(
    ...`n a s i 0 1 2 99 1e9 1.5 + - * / % ^ ( ) ( ) [ ] , < == != && || ! 'x' ' min len sum count prime constructor`.split(
      ' ',
    ),
  );
  const { grammatical } = fc.letrec((tie) => ({
    grammatical: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('n', '0', '7', '10^18', 'len(s)', 'max(a)', 'a[n]', 'a[0]', 'count(a, n)', "s == 'x'"),
      fc
        .tuple(tie('grammatical'), fc.constantFrom('+', '-', '*', '/', '%', '^', '<'), tie('grammatical'))
        .map((parts) => `(${parts.join('')})`),
    ),
  }));
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(token).map((tokens) => tokens.join(' ')),
    grammatical,
  );
  let compiled = 0;
  fc.assert(
    fc.property(text, (where) => {
      let spec;
      try {
        spec = compileSpec([
          { line: { n: [-5, 5], a: { length: 1, values: [0, 9] }, s: { length: 1, alphabet: 'x' } }, where },
        ]);
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
        return;
      }
      compiled++;
      for (const n of [-1, 0, 1]) expect(validate(spec, `${n} 3 x\n`) ?? 'line 1').toMatch(/^line 1/);
    }),
    { numRuns: 2000 },
  );
  expect(compiled).toBeGreaterThan(300);
});

test.each([
  ['{ ints: { n: [1, 5] } }', 'Expected a list of items'],
  ['[{ ints: { n: [1, m] } }]', 'inputSpec[0]: in "m": unknown name "m"'],
  [
    '[{ ints: { n: [1, 5] } }, { repeat: n, body: [{ ints: { k: [1, 2n] } }] }]',
    'inputSpec[1].body[0]: in "2n": expected an operator',
  ],
  ['[{ repeat: 2, body: [{ ints: { k: 1 } }] }, { ints: { x: k } }]', 'unknown name "k"'],
  ['[{ ints: { n: [1, 1000000000000000000] } }]', 'such as "10^18"'],
  ['[{ ints: { n: [1, min(5, 6)] } }]', 'put an expression with a comma in quotes'],
  ['[{ ints: { n: [5, 1] } }]', 'the range [5, 1] is empty'],
  ['[{ ints: { x: [0, 0.5] } }]', 'needs "decimals"'],
  ['[{ ints: { n: [1, 9^9^9] } }]', 'exceeds 2^4096'],
  ['[{ array: { length: 3, value: [1, 2] } }]', 'Unknown key "value". The keys here are name, length, values'],
  ['[{ line: { s: { len: 3, alphabet: ab } } }]', 'Unknown key "len"'],
  ['[{ array: { values: [1, 2] } }]', 'inputSpec[0].array.length: Expected a number'],
  ['[{ array: { length: 3 } }]', 'exactly one of "values", "oneOf" and "alphabet"'],
  ['[{ string: { length: 3, alphabet: 01 } }]', 'Expected characters in quotes'],
  ['[{ ints: { n: 1 }, tree: { nodes: n } }]', 'must be two items'],
  ['[{ ints: { n: 1 }, sum: { n: 5 } }]', '"sum" cannot stand beside "ints"'],
  [`[{ ints: { x: [1, 'prev(x, 1)'] } }]`, 'prev needs the name of an integer'],
  ['[{ repeat: 2 }]', 'needs a "body"'],
  ['[{ repeat: 2, sum: { m: 5 }, body: [{ ints: { n: 1 } }] }]', '"sum" of "m" must use a name that the body defines'],
  ['[{ repeat: 2, sum: { s: 5 }, body: [{ string: { name: s, length: 1, alphabet: a } }] }]', 'take len(a)'],
  ['[{ ints: { x: { values: [1, 5], takesFrom: S } } }]', 'no field has "addsTo": "S"'],
  [`[{ ints: { n: '${'('.repeat(400)}1${')'.repeat(400)}' } }]`, 'nested more than 50 deep'],
  ['&self [{ repeat: 1, body: *self }]', 'nested 32 deep'],
])('refuses %s', (yaml, message) => {
  expect(() => specOf(yaml)).toThrow(UsageError);
  expect(() => specOf(yaml)).toThrow(message);
});

test('any value in any place of a spec is refused with a reason, or compiles', () => {
  const specs = Object.values(catalogue).map(({ yaml }) => parse(yaml));
  const placesIn = (value): [object, string][] =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[value, key] as [object, string], ...placesIn(value[key])])
      : [];
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('n', 'i', '__proto__', 'constructor', -1, 0.5, [], {}, [0, 0]),
  );
  const keys = fc.option(fc.constantFrom('length', 'values', 'sum', 'name', 'toString', 'n', 'counts', 'where'));
  let compiled = 0;
  fc.assert(
    fc.property(fc.constantFrom(...specs), fc.nat(), junk, keys, (original, at, value, otherKey) => {
      const spec = structuredClone(original);
      const places = placesIn(spec);
      const [owner, key] = places[at % places.length];
      owner[otherKey && at % 3 === 0 && !Array.isArray(owner) ? otherKey : key] = value;
      try {
        validate(compileSpec(spec), '1\n1 1\n');
        compiled++;
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
      }
    }),
    { numRuns: 1500 },
  );
  expect(compiled).toBeGreaterThan(50);
});

const nested = (depth) => (depth === 0 ? [{ blank: true }] : [{ repeat: 1, body: nested(depth - 1) }]);
test.each([
  ['5000 values', 1666, (count) => Array.from({ length: count }, () => ({ ints: { x: 1 } }))],
  ['nested 32 deep', 15, nested],
  ['1000 characters', 499, (count) => [{ ints: { x: `10${'+1'.repeat(count)}` } }]],
])('a spec at the limit "%s" compiles, and one past it is refused', (limit, most, specWith) => {
  expect(() => compileSpec(specWith(most))).not.toThrow();
  expect(() => compileSpec(specWith(most + 1))).toThrow(limit);
});

test.each(Object.keys(catalogue))('the spec %s survives the schema and JSON', (name) => {
  const { yaml, valid } = catalogue[name];
  expect(validate(compileSpec(JSON.parse(JSON.stringify(InputSpec.parse(parse(yaml))))), valid)).toBeUndefined();
});

test.each(['prompts/input-spec.md', 'docs/input-spec.md'])('the examples of %s give inputs', (path) => {
  const page = readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
  const examples = [...page.matchAll(/```yaml\n(?:inputSpec:\n)?([^`]*)```/g)];
  expect(examples).toHaveLength(2);
  for (const [, example] of examples) expect(take(suiteInputs(specOf(example), 1), 20)).toHaveLength(20);
  if (path.startsWith('prompts')) expect(page.length).toBeLessThan(4000);
});
