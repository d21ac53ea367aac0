import { expect, test } from 'vitest';
import { Effort } from '../../src/actors/testing/effort.ts';

test.each([
  ['at work, in time', 900, 900, false],
  ['at work, past its time', 1100, 900, true],
  ['kept waiting by other runs', 10_000, 100, false],
  ['kept waiting without end', 31_000, 100, true],
])('a job with a second, %s', (_, passedMs, cpuMs, isLate) => {
  let now = 5000;
  const effort = new Effort(() => now);
  effort.add('earlier work does not count', 5000);
  const allowance = effort.allowance(1000);
  now += passedMs;
  effort.add('1 2\n', cpuMs);
  expect(allowance()).toBe(isLate);
});
