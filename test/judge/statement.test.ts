import { expect, test } from 'vitest';
import { allowsSeveralAnswers, statedTolerance } from '../../src/judge/statement.ts';

test.each([
  ['Your answer is correct if its absolute or relative error does not exceed $10^{-9}$.', 1e-9],
  ['Your answer is correct if its absolute or relative error does not exceed 10 - 4.', 1e-4],
  ['The relative or absolute error of the answer must be at most 10⁻⁷.', 1e-7],
  ['Print the answer with precision 1e-3.', 1e-3],
  ['The answer may differ from ours by 0.01.', 0.01],
  [String.raw`An absolute or relative error of $5 \cdot 10^{-5}$ is accepted.`, 5e-5],
  ['Each p is at least 10^{-2}. Answers with an absolute or relative error of 10^{-8} are accepted.', 1e-8],
])('%s', (statement, tolerance) => {
  expect(statedTolerance(statement)).toEqual({ absoluteTolerance: tolerance, relativeTolerance: tolerance });
});

test('an absolute error is not also a relative one', () => {
  expect(statedTolerance('The absolute error must be below 10^-2.')).toEqual({ absoluteTolerance: 0.01 });
});

test.each(['Print the sum, where 10^-3 <= x.', 'Output the absolute difference, which is at most 10^9.', ''])(
  '%j states no tolerance',
  (statement) => expect(statedTolerance(statement)).toEqual({}),
);

test.each([
  ['Print any digit other than A+B.', true],
  ['If there are multiple answers, you may output any of them.', true],
  ['Print the pairs in any order.', true],
  ['You may print each letter in any case.', false],
  ['If there are several answers, print the smallest.', false],
])('%s allows several answers: %s', (statement, allowed) => {
  expect(allowsSeveralAnswers(statement)).toBe(allowed);
});
