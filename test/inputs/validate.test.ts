import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tidyInput, validate } from '../../src/inputs/validate.ts';
import { catalogue, specOf } from './specs.ts';

describe.each(Object.entries(catalogue))('%s', (_, { yaml, valid, invalid }) => {
  const spec = specOf(yaml);

  test('accepts a valid input, also as it is pasted', () => {
    expect(validate(spec, valid)).toBeUndefined();
    expect(tidyInput(`\ufeff\n${valid.replaceAll('\n', ' \t\r\n')}\r\n`)).toBe(valid);
    expect(tidyInput(valid.trimEnd())).toBe(valid);
  });

  test.each(Object.entries(invalid))('rejects %j', (text, reason) => expect(validate(spec, text)).toContain(reason));

  test('answers any damage with a line, and never throws', () => {
    const damage = fc.constantFrom('', ' ', '\n', '0', '-', '9', '99999999999999999999', 'x', '\0');
    fc.assert(
      fc.property(fc.nat(valid.length), fc.nat(2), damage, (at, cut, text) => {
        expect(validate(spec, valid.slice(0, at) + text + valid.slice(at + cut)) ?? 'line 1: ').toMatch(/^line \d+: /);
      }),
    );
  });
});

test('an empty list is an empty line, which may be missing at the very end', () => {
  const spec = specOf('[{ repeat: 2, body: [{ ints: { n: [0, 5] } }, { array: { length: n, values: 1 } }] }]');
  expect(validate(spec, '0\n\n0\n\n')).toBeUndefined();
  expect(validate(spec, '0\n\n0\n')).toBeUndefined();
  expect(validate(spec, '0\n0\n')).toContain('line 2');
});

test('a vast count with nothing behind it is rejected at once', () => {
  for (const item of [
    '{ repeat: n, body: [{ blank: true }] }',
    '{ tree: { nodes: n } }',
    '{ array: { length: n, values: 1 } }',
  ])
    expect(validate(specOf(`[{ ints: { n: [1, 10^18] } }, ${item}]`), '1000000000000000000\n')).toContain('line 2');
});

test('a sum counts the rounds of nested repeats', () => {
  const spec = specOf('[{ repeat: 2, sum: { k: 5 }, body: [{ repeat: 2, body: [{ ints: { k: [1, 5] } }] }] }]');
  expect(validate(spec, '1\n1\n1\n2\n')).toBeUndefined();
  expect(validate(spec, '1\n2\n1\n2\n')).toBe('line 4: the sum of k reaches 6, above 5');
});
