import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { windowBytes, withBytes } from '../../src/judge/bytes.ts';
import { compareTokens } from '../../src/judge/tokens.ts';
import type { TokenRules } from '../../src/problems/problem.ts';
import { tempFolder } from '../support/folders.ts';

const both = (tolerance: number) => ({ absoluteTolerance: tolerance, relativeTolerance: tolerance });

test.each<[string, string, boolean, TokenRules?]>([
  ['1 2\n', '1 2 \r\n\r\n', true],
  ['1 2\n', '1\n2', true],
  ['\ufeff1\r\n', '1\n', true],
  ['', '\n', true],
  ['1 2', '1', false],
  ['1 2', '1 2 3', false],
  ['1 2', '12', false],
  ['1', '', false],
  ['1', '1\0', false],
  ['Yes', 'YES', true],
  ['NO', 'no', true],
  ['Yes', 'No', false],
  ['Alice', 'alice', false],
  ['Alice', 'alice', true, { ignoreCase: 'all' }],
  ['Yes', 'YES', false, { ignoreCase: 'none' }],
  ['0.333333333333', '0.333333', true],
  ['0.333333333333', '0.33333', false],
  ['0.333333333333', '0.3333', true, both(1e-4)],
  ['0.333333333333', '0.333333', false, both(1e-9)],
  ['0.5', '0.500001', true],
  ['1000000.0', '1000000.5', true],
  ['1000000.0', '1000000.5', false, { absoluteTolerance: 1e-6 }],
  ['0.0', '0.0000001', false, { relativeTolerance: 1e-6 }],
  ['0.000', '-0.000', true],
  ['150.0', '1.5e2', true],
  ['2.0', '2', true],
  ['2', '2.0', false],
  ['2', '2.0000001', true, both(1e-6)],
  ['7', '07', false],
  ['9007199254740993', '9007199254740992', false],
  ['9007199254740993', '9007199254740992', false, both(1e-6)],
  ...['nan', '-nan', 'inf', 'Infinity', '1e999', '0x1.8p0', '1.5x', '1,5'].map((output): [string, string, boolean] => [
    '1.5',
    output,
    false,
  ]),
  ['1 2\n', '1  2\n', false, { exactSpaces: true }],
  ['1 2\n', '1 2', false, { exactSpaces: true }],
  ['yes 2\n', 'YES 2\n', true, { exactSpaces: true }],
])('expected %j, output %j: %s', (expected, output, accepted, rules) => {
  expect(compareTokens(output, expected, rules).accepted).toBe(accepted);
});

test.each([
  ['1 2\n3 4\n', '1 2\n3 5\n', 'line 2, column 3: expected "4", found "5"'],
  ['1 2', '1', 'line 1, column 2: expected "2", found the end of the output'],
  ['1', '1\nmore', 'line 2, column 1: expected the end of the output, found "more"'],
  [
    `${'a'.repeat(99)}b`,
    'a'.repeat(100),
    `line 1, column 100: expected "…${'a'.repeat(20)}b", found "…${'a'.repeat(21)}"`,
  ],
])('names the first difference of %j and %j', (expected, output, message) => {
  expect(compareTokens(output, expected).message).toBe(message);
});

describe('for any tokens', () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab1-é'.split('')), minLength: 1, maxLength: 3 });
  const space = fc.string({ unit: fc.constantFrom(...' \n\r\t'.split('')), minLength: 1, maxLength: 3 });
  const laidOut = (words: string[], spaces: string[]) =>
    words.map((token, index) => token + spaces[index % spaces.length]).join('');
  const spaces = fc.array(space, { minLength: 1 });

  test('two texts match exactly when their tokens do', () => {
    const text = fc.string({ unit: fc.constantFrom(...'a1 \n'.split('')), maxLength: 5 });
    fc.assert(
      fc.property(text, text, (output, expected) => {
        const same = String(output.match(/\S+/g)) === String(expected.match(/\S+/g));
        expect(compareTokens(output, expected).accepted).toBe(same);
      }),
      { numRuns: 3000 },
    );
  });

  test('spaces do not matter, and a changed token is found where it is', () => {
    fc.assert(
      fc.property(fc.array(word, { minLength: 1 }), spaces, spaces, fc.nat(), (words, ours, theirs, seed) => {
        expect(compareTokens(laidOut(words, ours), laidOut(words, theirs)).accepted).toBe(true);
        const index = seed % words.length;
        const output = laidOut(words.with(index, `${words[index]}!`), ours);
        const before = laidOut(words.slice(0, index), ours);
        expect(compareTokens(output, laidOut(words, theirs)).difference?.output).toEqual({
          offset: Buffer.byteLength(before),
          line: before.split('\n').length,
          column: Buffer.byteLength(before.split('\n').at(-1)!) + 1,
        });
      }),
    );
  });

  test('integers match only themselves, at any size and tolerance', () => {
    const huge = fc.bigInt(-(10n ** 60n), 10n ** 60n);
    fc.assert(
      fc.property(huge, fc.bigInt(-2n, 2n), fc.constantFrom({}, both(0.1)), (value, error, rules) => {
        expect(compareTokens(`${value + error}`, `${value}\n`, rules).accepted).toBe(error === 0n);
      }),
    );
  });

  test('reals match as in exact arithmetic, also at the very tolerance', () => {
    const nano = 10n ** 9n;
    const size = (value: bigint) => (value < 0n ? -value : value);
    const decimal = (value: bigint) =>
      `${value < 0n ? '-' : ''}${size(value) / nano}.${`${size(value) % nano}`.padStart(9, '0')}`;
    const value = fc.oneof(
      fc.bigInt(-nano, nano),
      fc.bigInt(-9n, 9n).map((whole) => whole * nano),
    );
    fc.assert(
      fc.property(value, fc.bigInt(-1n, 1n), fc.constantFrom(-1n, 1n), (expected, excess, sign) => {
        const allowed = (size(expected) > nano ? size(expected) : nano) / 10n ** 6n;
        const output = decimal(expected + sign * (allowed + excess));
        expect(compareTokens(output, decimal(expected)).accepted).toBe(excess <= 0n);
      }),
      { numRuns: 1000 },
    );
  });

  test('the edge of a window changes nothing', () => {
    const tail = fc.array(fc.constantFrom('yes', 'YES', '0.5', '0.5000001', '7'), { maxLength: 2 });
    fc.assert(
      fc.property(tail, tail, fc.nat(12), fc.nat(12), (ours, theirs, ourGap, theirGap) => {
        const [output, expected] = [ours.join(' '), theirs.join('\n')];
        const padded = (text: string, gap: number) => ' '.repeat(windowBytes - gap) + text;
        const folder = tempFolder({ output: padded(output, ourGap), expected: padded(expected, theirGap) });
        const { accepted, message } = withBytes({ path: join(folder, 'output') }, (left) =>
          withBytes({ path: join(folder, 'expected') }, (right) => compareTokens(left, right)),
        );
        const short = compareTokens(output, expected);
        expect([accepted, message.split(': ')[1]]).toEqual([short.accepted, short.message.split(': ')[1]]);
      }),
      { numRuns: 200 },
    );
  });
});
