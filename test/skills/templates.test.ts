import { execa } from 'execa';
import { afterAll, describe, expect, test } from 'vitest';
import { Judge } from '../../src/judge/judge.ts';
import { checkProgram, located, type Skill, skills } from './checks.ts';

const judge = await Judge.open({ compilerLimits: { timeMs: 240_000, memoryMb: 4096 } });
afterAll(() => judge.close());

async function compile(group: Skill[]) {
  const compiled = await judge.compile({ language: 'cpp17', text: checkProgram(group) }, 'sanitized');
  if (!compiled.ok) throw new Error(compiled.log);
  return (id: string) => judge.run(compiled.program, { input: '', args: [id], limits: { timeMs: 20_000, memoryMb: 256 } });
}

test('any templates can be pasted into one program, without a clash of names or a warning', async () => {
  const input = ['#include <bits/stdc++.h>', 'using namespace std;', ...skills.map(located)].join('\n');
  const flags = ['-std=c++17', '-Wall', '-Wextra', '-Werror', '-fsyntax-only', '-x', 'c++', '-'];
  expect(await execa('g++', flags, { input, reject: false })).toMatchObject({ stderr: '', exitCode: 0 });
});

describe('agrees with a brute force, under the sanitizers', () => {
  // Most of a compilation goes on the standard library, so the skills share two programs.
  const half = Math.ceil(skills.length / 2);
  for (const group of [skills.slice(0, half), skills.slice(half)]) {
    let compiled: ReturnType<typeof compile> | undefined;
    test.concurrent.for(group.map(({ id }) => id))('%s', async (id) => {
      const run = await (compiled ??= compile(group));
      const { status, stderr, stdout: comparisons } = await run(id);
      expect({ status, stderr }).toEqual({ status: 'OK', stderr: '' });
      expect(Number(comparisons)).toBeGreaterThanOrEqual(250);
    });
  }
});

test('a check refutes a wrong template', async () => {
  const skill = skills.find(({ id }) => id === 'interval-scheduling')!;
  const run = await compile([{ ...skill, template: skill.template.replace('l >= freeFrom', 'l > freeFrom') }]);
  expect(await run(skill.id)).toMatchObject({ status: 'RE', stderr: expect.stringContaining('refutes') });
});
