import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';
import { Judge, type JudgeOptions } from '../../src/judge/judge.ts';
import type { Build } from '../../src/judge/program.ts';
import type { Source } from '../../src/problems/problem.ts';

export const programPath = (name: string) => join(import.meta.dirname, 'programs', name);
export const programText = (name: string) => readFileSync(programPath(name), 'utf8');

export const c = (body: string): Source => ({
  language: 'c',
  text: `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(int argc, char **argv) { ${body} }\n`,
});
export const cpp = (text: string): Source => ({ language: 'cpp17', text });
export const python = (text: string): Source => ({ language: 'python3', text });

export const adder = c('long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b);');
export const limits = { timeMs: 10_000, memoryMb: 64 };
export const byTokens = { limits, comparison: { rules: {} } };

/** A judge for all tests of a file. */
export async function sharedJudge() {
  const judge = await Judge.open({ testlibPath: '' });
  afterAll(() => judge.close());
  return judge;
}

/** A judge for the current test. */
export async function ownJudge(options: JudgeOptions) {
  const judge = await Judge.open(options);
  onTestFinished(() => judge.close());
  return judge;
}

export async function built(judge: Judge, source: Source, build?: Build) {
  const compiled = await judge.compile(source, build);
  if (!compiled.ok) throw new Error(compiled.log);
  return compiled.program;
}
