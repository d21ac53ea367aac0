import { expect, test } from 'vitest';
import { Growth } from '../../src/actors/hacker/growth.ts';

function afterMaximalInput(idleMs: number) {
  const growth = new Growth(2000);
  growth.note({ length: 10, cpuMs: idleMs });
  growth.note({ length: 2_000_000, cpuMs: idleMs + 100 });
  return growth;
}

test.each([0, 200])('with %i ms of start-up, a quadratic time is followed up and a linear one is not', (idleMs) => {
  const growth = afterMaximalInput(idleMs);
  const scout = { length: 50_000, cpuMs: idleMs + 4 };
  expect(growth.mayTimeOut(scout, { length: 250_000, cpuMs: idleMs + 100 })).toBe(true);
  expect(growth.mayTimeOut(scout, { length: 250_000, cpuMs: idleMs + 20 })).toBe(false);
});

test('a scout is a record only if it is clearly slower than those before it', () => {
  const growth = afterMaximalInput(200);
  const records = [202, 220, 222, 240].map((cpuMs) => growth.isRecord({ length: 50_000, cpuMs }));
  expect(records).toEqual([false, true, false, true]);
});
