import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { table } from '../src/cli/output.ts';
import { Judge } from '../src/judge/judge.ts';
import { runSuite, testsOf } from '../src/judge/suite.ts';
import { concernsOf } from '../src/problems/concerns.ts';
import { textOf } from '../src/problems/files/test-file.ts';
import { limitsOf, type Problem } from '../src/problems/problem.ts';
import { readSet } from '../src/problems/read.ts';
import { solvitaJson } from '../test/support/cli.ts';
import { startEndpoint } from '../test/support/endpoint.ts';
import { childrenCpuMs, median } from './process.ts';

// `npm run bench -- eval [SET] [ROUNDS]`: `eval --single-pass` against the judge alone, on the same programs and tests.
// No model is measured. The endpoint answers at once with a program that looks each test's answer up, so that every
// test runs and takes the least time that it can, which is the hardest case for the ratio.

/** Each run of equal tokens as a count and the token, so that long answers fit into a reply. */
function shortened(answer: string): string {
  const runs: [number, string][] = [];
  for (const token of answer.match(/\S+/g) ?? []) {
    const last = runs.at(-1);
    if (last?.[1] === token) last[0]++;
    else runs.push([1, token]);
  }
  return runs.flat().join(' ');
}

function lookUp(problem: Problem, salt: string): string {
  const pairs = testsOf(problem).map(({ input, expected = '' }) =>
    [textOf(input), shortened(textOf(expected))].map((text) => JSON.stringify(text)).join(),
  );
  return `#include <bits/stdc++.h>
// ${salt}
const char* const known[][2] = {{${pairs.join('},\n{')}}};
int main() {
  std::ios::sync_with_stdio(false);
  std::string input(std::istreambuf_iterator<char>(std::cin), {}), token;
  for (auto& pair : known) {
    if (input != pair[0]) continue;
    std::istringstream runs(pair[1]);
    for (int count; runs >> count >> token;) while (count--) std::cout << token << ' ';
    return 0;
  }
}
`;
}

function madeUpSet(path: string): string {
  const problems = Array.from({ length: 35 }, (_, added) => ({
    id: `add-${added}`,
    statement: `Add ${added} to a number, and print the sum.`,
    tests: Array.from({ length: 200 }, (__, number) => ({ input: `${number}\n`, output: `${number + added}\n` })),
  }));
  writeFileSync(path, problems.map((problem) => JSON.stringify(problem)).join('\n'));
  return path;
}

/** The problems are in memory already, and nothing is logged. Gives how many pass. */
async function judgeAlone(problems: Problem[], salt: string): Promise<number> {
  const judge = await Judge.open();
  const passes = await pLimit(4).map(problems, async (problem) => {
    const compiled = await judge.compile({ language: 'cpp17', text: lookUp(problem, salt) });
    if (!compiled.ok) throw new Error(compiled.log);
    const options = { limits: limitsOf(problem), comparison: await judge.comparison(problem) };
    return (await runSuite(judge, compiled.program, testsOf(problem), options)).every(
      ({ verdict }) => verdict === 'AC',
    );
  });
  await judge.close();
  return passes.filter(Boolean).length;
}

interface Cost {
  clock: number;
  CPU: number;
  passed: number;
}

/** In seconds. While `eval` works, this process is only the endpoint, whose time is not counted. */
async function costOf(work: () => Promise<number>, isInProcess: boolean): Promise<Cost> {
  const [began, children, own] = [performance.now(), childrenCpuMs(), process.cpuUsage()];
  const passed = await work();
  const { user, system } = process.cpuUsage(own);
  const cpuMs = childrenCpuMs() - children + (isInProcess ? (user + system) / 1000 : 0);
  return { clock: (performance.now() - began) / 1000, CPU: cpuMs / 1000, passed };
}

export async function run([path, rounds = '3']: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
  process.env.SOLVITA_CACHE = join(folder, 'cache');
  const set = path ?? madeUpSet(join(folder, 'set.jsonl'));
  const problems: Problem[] = [];
  for await (const problem of readSet(set))
    if (problem.tests.length > 0 && !concernsOf(problem).some(({ kind }) => kind === 'interactive'))
      problems.push(problem);

  let salt = '';
  const endpoint = await startEndpoint(({ prompt }) => {
    const problem = problems.find(({ statement }) => prompt.includes(statement.trim()))!;
    return `\`\`\`cpp\n${lookUp(problem, salt)}\`\`\``;
  });
  const evaluate = async (): Promise<number> => {
    const env = { ...endpoint.env, SOLVITA_CACHE: join(folder, 'cache'), SOLVITA_HOME: mkdtempSync(join(folder, 'h')) };
    const { json, exitCode, stderr } = await solvitaJson(['eval', set, '--single-pass'], { env });
    if (exitCode !== 0) throw new Error(stderr);
    return json.passed;
  };

  try {
    const warming = await Judge.open();
    await warming.warm().finally(() => warming.close());
    const rows: string[][] = [];
    const last = Number(rounds) - 1;
    for (const isCompiled of [false, true]) {
      const costs: [Cost, Cost][] = [];
      for (let round = 0; round <= last; round++) {
        // A new comment makes a new program for the compile cache.
        const alone = await costOf(() => judgeAlone(problems, `judge ${isCompiled ? last : round}`), true);
        salt = `eval ${isCompiled ? last : round}`;
        const whole = await costOf(evaluate, false);
        if (alone.passed !== whole.passed) throw new Error(`${alone.passed} pass alone, and ${whole.passed} in eval.`);
        costs.push([alone, whole]);
      }
      for (const measure of ['clock', 'CPU'] as const) {
        const [alone = 0, whole = 0] = [0, 1].map((side) => median(costs.map((pair) => pair[side]![measure])));
        const programs = isCompiled ? 'in the compile cache' : 'new, as in any evaluation';
        rows.push([
          programs,
          measure,
          alone.toFixed(1),
          whole.toFixed(1),
          `${(100 * (whole / alone - 1)).toFixed(0)}%`,
        ]);
      }
    }
    const tests = problems.reduce((sum, problem) => sum + problem.tests.length, 0);
    console.log(`${problems.length} problems, ${tests} hidden tests; the median of ${rounds} rounds`);
    console.log(table([['programs', 'time', 'the judge alone, s', 'eval, s', 'on top'], ...rows]));
  } finally {
    await endpoint.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
