import { expect, test } from 'vitest';
import { nearValidInputs, spoiledAnswers } from '../../src/inputs/spoil.ts';
import { suiteInputs } from '../../src/inputs/suite.ts';
import { validate } from '../../src/inputs/validate.ts';
import { catalogue, specOf, take } from './specs.ts';

test.each(Object.keys(catalogue))('no near-valid input is valid for the spec %s', (name) => {
  const spec = specOf(catalogue[name].yaml);
  take(suiteInputs(spec, 1), 20).forEach(({ text }, seed) => {
    const spoiled = nearValidInputs(text, seed);
    expect(spoiled.length).toBeGreaterThanOrEqual(3);
    expect(spoiled.filter((input) => validate(spec, input) === undefined)).toEqual([]);
  });
});

test('a number that may have any length is not spoiled by making it longer', () => {
  const spec = specOf('[{ repeat: 3, body: [{ string: { length: [1, 1000], alphabet: 0-9 } }] }]');
  expect(nearValidInputs('12\n34\n56\n', 1).filter((input) => validate(spec, input) === undefined)).toEqual([]);
});

test('only answers that cannot be right are called surely wrong', () => {
  const spoiled = spoiledAnswers('YES\n3 1 2\n', 1);
  expect(spoiled.filter(({ surelyWrong }) => surelyWrong).map(({ text }) => text)).toEqual([
    '?!garbage!?\n',
    '',
    '?!garbage!?\n3 1 2\n',
    'NO\n3 1 2\n',
  ]);
  expect(spoiled).toContainEqual({ text: 'YES\n4 1 2\n', surelyWrong: false });
  expect(spoiledAnswers('0\n', 1).map(({ text }) => text)).not.toContain('0\n');
  expect(spoiledAnswers('\n', 1)).toEqual([{ text: '?!garbage!?\n', surelyWrong: true }]);
});
