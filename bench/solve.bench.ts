import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { table } from '../src/cli/output.ts';
import { startEndpoint } from '../test/support/endpoint.ts';
import { bestStretch, bruteForce, cleanSolve, cpp, draft, kadane, patch, replying } from '../test/support/script.ts';
import { command, inScratch, measured } from './process.ts';

// `npm run bench -- solve`: the whole command on the largest sum of a stretch, n ≤ 200,000, with a model that answers at once.

const rounds = 3;

/** As a model writes it, with the whole standard library, and new to the compile cache. */
const fresh = (program: string): string =>
  `${program.replace('#include <cstdio>', '#include <bits/stdc++.h>\nusing namespace std;')}// ${randomUUID()}\n`;

const generator = (body: string): string =>
  fresh(`#include <cstdio>\nint main(int, char** argv) { mt19937 random(atoi(argv[1])); ${body} }\n`);
const numbers = (count: string, value: string): string =>
  `int n = ${count}; printf("%d\\n", n); for (int i = 1; i <= n; i++) printf("%d%c", ${value}, i < n ? ' ' : '\\n');`;

function scriptWith(type: string) {
  return {
    ...cleanSolve,
    'plain-draft': cpp(fresh(kadane({ type }))),
    draft: draft(fresh(kadane({ type }))),
    reference: cpp(fresh(bruteForce()), 'reference'),
    arbiter: cpp(fresh(bruteForce())),
    repair: patch('int best = -2000000000;\n  int current = 0;', 'long long best = -2000000000, current = 0;'),
    analysis:
      cpp(generator(numbers('1 + random() % 8', '-int(random() % 3)')), 'semantic') +
      cpp(generator(numbers('200000', '1000000000 - int(random() % 9)')), 'stress'),
  };
}

async function solveOnce(type: string) {
  const endpoint = await startEndpoint(replying(scriptWith(type)));
  Object.assign(process.env, endpoint.env);
  let row = { ms: 0, cpuMs: 0, result: {} as Record<string, any> };
  await inScratch(async (folder) => {
    writeFileSync(join(folder, 'problem.json'), JSON.stringify(bestStretch));
    const args = ['solve', join(folder, 'problem.json'), '--home', join(folder, 'home'), '--json'];
    const { ms, cpuMs, stdout } = await measured([command, ...args], false);
    row = { ms, cpuMs, result: JSON.parse(stdout) };
  }).finally(() => endpoint.close());
  return row;
}

export async function run(): Promise<void> {
  await inScratch(async (cache) => {
    process.env.SOLVITA_CACHE = cache;
    const rows = [['', 's', 's of CPU', 'status', 'calls', 'in sequence', 'prompt characters', 'attack inputs']];
    const cases = [
      ['first use: an empty cache', 'long long', 1],
      ['first program right', 'long long', rounds],
      ['both drafts overflow', 'int', rounds],
    ] as const;
    for (const [name, type, count] of cases) {
      const all = [];
      while (all.length < count) all.push(await solveOnce(type));
      const { ms, cpuMs, result } = all.sort((a, b) => a.ms - b.ms)[count >> 1]!;
      const { status, calls, sequentialCalls, promptCharacters, attacksSurvived } = result;
      const seconds = [ms, cpuMs].map((time) => (time / 1000).toFixed(1));
      rows.push([name, ...seconds, status, calls, sequentialCalls, promptCharacters, attacksSurvived]);
    }
    console.log(table(rows));
  });
}
