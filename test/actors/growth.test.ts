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

test('a scout is suspicious until one about as slow has led nowhere', () => {
  const growth = afterMaximalInput(200);
  const suspicious = () => [202, 220, 222, 240].filter((cpuMs) => growth.isSuspicious({ length: 50_000, cpuMs }));
  expect(suspicious()).toEqual([220, 222, 240]);
  growth.clear({ length: 50_000, cpuMs: 220 });
  expect(suspicious()).toEqual([240]);
});
