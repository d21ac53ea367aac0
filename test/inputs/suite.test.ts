import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Dice } from '../../src/inputs/generate/dice.ts';
import { generate } from '../../src/inputs/generate/generate.ts';
import { maximalPlans, suitePlans } from '../../src/inputs/generate/plans.ts';
import { maximalInputs, suiteInputs } from '../../src/inputs/suite.ts';
import { validate } from '../../src/inputs/validate.ts';
import { catalogue, numbersOf, specOf, take } from './specs.ts';

test.each(Object.keys(catalogue))('nearly every plan gives a valid input of the spec %s', (name) => {
  const spec = specOf(catalogue[name].yaml);
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const dice = Dice.seeded(seed);
      const plans = [...take(suitePlans(spec, dice), 30), ...take(maximalPlans(spec), 3)];
      const inputs = plans.flatMap((plan) => generate(spec, plan, dice) ?? []);
      expect(inputs.length).toBeGreaterThanOrEqual(plans.length - 2);
      for (const { text } of inputs) expect(validate(spec, text)).toBeUndefined();
    }),
    { numRuns: 4 },
  );
});

test('a seed fixes the suite, whose inputs are distinct and of many kinds', () => {
  const spec = specOf(catalogue.core.yaml);
  const suite = take(suiteInputs(spec, 7), 50);
  expect(take(suiteInputs(spec, 7), 50)).toEqual(suite);
  expect(take(suiteInputs(spec, 8), 50)).not.toEqual(suite);
  expect(new Set(suite.map(({ text }) => text)).size).toBe(50);
  const labels = suite.map(({ label }) => label).join();
  for (const kind of ['all-equal', 'sorted', 'boundary', 'many cases', 'path', 'star', 'greatest values'])
    expect(labels).toContain(kind);
});

test('a number that is no length is small in most inputs, and extreme in some', () => {
  const values = take(suiteInputs(specOf('[{ ints: { n: [1, 10^9] } }]'), 1), 50).map(({ text }) => Number(text));
  expect(values.filter((n) => n <= 1000).length).toBeGreaterThanOrEqual(30);
  expect(values).toEqual(expect.arrayContaining([1, 2, 1e9]));
});

test('the suite ends once it has given every input', () => {
  expect([...suiteInputs(specOf('[{ ints: { a: [1, 6], b: [a, 6] } }]'), 1)]).toHaveLength(21);
  expect([...suiteInputs(specOf('[{ ints: { n: [1, 100] } }]'), 1)]).toHaveLength(100);
  expect([...suiteInputs(specOf('[{ ints: { n: [1, 5] }, where: n > 5 }]'), 1)]).toEqual([]);
});

test('maximal inputs use up a sum, with one case and with the most', () => {
  const spec = specOf(catalogue.core.yaml);
  const inputs = [...maximalInputs(spec, 1)];
  expect(inputs[0].text).toMatch(/^1\n300 /);
  expect(inputs.some(({ text }) => text.startsWith('100\n3 '))).toBe(true);
});

test('a limit on a product is met by a square, a row and a column', () => {
  const spec = specOf(
    `[{ ints: { n: [1, 10^4], m: [1, 10^4] }, where: n*m <= 10^4 }, { grid: { rows: n, columns: m, alphabet: ab } }]`,
  );
  const heads = [...maximalInputs(spec, 1)].map(({ text }) => text.slice(0, text.indexOf('\n')));
  expect(heads).toEqual(expect.arrayContaining(['100 100', '10000 1', '1 10000']));
});

test('a condition leaves a maximal input maximal', () => {
  const [{ text }] = maximalInputs(
    specOf('[{ ints: { n: [1, 10^9], p: [2, 10^9] }, where: n % 2 == 1 && prime(p) }]'),
    1,
  );
  expect(numbersOf(text)).toEqual([999_999_999, 999_999_937]);
});

test('an input past the size limit is scaled down', () => {
  const [{ text }] = maximalInputs(
    specOf('[{ ints: { n: [1, 10^9] } }, { grid: { rows: n, columns: n, alphabet: a } }]'),
    1,
  );
  expect(text.length).toBeGreaterThan(2_000_000);
  expect(text.length).toBeLessThan(5_100_000);
});
