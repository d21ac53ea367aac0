import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { table } from '../src/cli/output.ts';
import { Judge } from '../src/judge/judge.ts';
import type { Build, Program } from '../src/judge/program.ts';
import { runSuite } from '../src/judge/suite.ts';
import type { TestResult } from '../src/judge/trial.ts';
import type { Source } from '../src/problems/problem.ts';
import * as programs from './judge-programs.ts';
import { childrenCpuMs, command, measured, median } from './process.ts';

type Row = (string | number)[];
type Contenders = Record<string, (round: number) => Promise<unknown>>;
interface Cost {
  name: string;
  wallMs: number;
  cpuMs: number;
}

const tinyTests = 3000;
const solvita = [process.execPath, command];

const oneSample = (input: string, output: string): string =>
  JSON.stringify({ statement: '', samples: [{ input, output }] });

/** Each contender's fastest round and mean CPU time. They take turns, so that a change of load falls on all alike. */
async function race(rounds: number, contenders: Contenders): Promise<Cost[]> {
  const costs = Object.keys(contenders).map((name) => ({ name, wallMs: Infinity, cpuMs: 0 }));
  for (let round = 0; round < rounds; round++) {
    for (const cost of costs) {
      const [wall, cpu] = [performance.now(), childrenCpuMs()];
      await contenders[cost.name]!(round);
      cost.wallMs = Math.min(cost.wallMs, performance.now() - wall);
      cost.cpuMs += (childrenCpuMs() - cpu) / rounds;
    }
  }
  return costs;
}

const times = (a: number, b: number): string => (a && b ? `${(a / b).toFixed(1)}×` : '');

/** The first contender is the baseline. */
function rowsOf(title: string, costs: Cost[], ratio: 'speed-up' | 'of the baseline'): Row[] {
  const cells = (cost: Cost, key: 'wallMs' | 'cpuMs'): string[] => [
    cost[key].toFixed(1),
    ratio === 'speed-up' ? times(costs[0]![key], cost[key]) : times(cost[key], costs[0]![key]),
  ];
  return [
    [title, 'ms', ratio, 'ms of CPU', ratio],
    ...costs.map((cost) => [cost.name, ...cells(cost, 'wallMs'), ...cells(cost, 'cpuMs')]),
  ];
}

async function compiled(judge: Judge, source: Source, build: Build): Promise<Program> {
  const compilation = await judge.compile(source, build);
  if (!compilation.ok) throw new Error(compilation.log);
  return compilation.program;
}

class Bench {
  readonly folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
  private readonly cacheFolder = join(this.folder, 'cache');
  private readonly place = {
    cwd: this.folder,
    env: { SOLVITA_CACHE: this.cacheFolder, SOLVITA_HOME: join(this.folder, 'home') },
  };

  async tiny(): Promise<Row[]> {
    const tests = Array.from({ length: tinyTests }, (_, a) => ({ input: `${a} 1\n`, output: `${a + 1}\n` }));
    this.write({ 'many.json': JSON.stringify({ statement: 'Add.', tests }), 'sum.cpp': programs.sum, in: '1 2\n' });
    this.write({ 'spawn.c': programs.spawnFromC, 'spawn.py': programs.spawnFromPython });
    await this.exec('g++', '-O2', 'sum.cpp', '-o', 'dynamic');
    await this.exec('g++', '-O2', '-static', 'sum.cpp', '-o', 'static');
    await this.exec('gcc', '-O2', 'spawn.c', '-o', 'spawn');
    const judge = [...solvita, 'judge', 'many.json', 'sum.cpp'];
    await this.exec(...judge);
    const results = await race(3, {
      'unconfined spawn from C, static binary': () => this.exec('./spawn', `${tinyTests}`),
      'Python subprocess with rlimits, dynamic binary': () => this.exec('python3', 'spawn.py', `${tinyTests}`),
      [`solvita judge, ${availableParallelism()} cores`]: () => this.exec(...judge),
      'solvita judge, 1 core': () => this.exec('taskset', '-c', '0', ...judge),
    });
    const [floor, python] = results as [Cost, Cost];
    const cells = (cost: Cost, key: 'wallMs' | 'cpuMs'): string[] => [
      (cost[key] / tinyTests).toFixed(2),
      times(cost[key], floor[key]),
      times(python[key], cost[key]),
    ];
    const ratios = ['of C', 'speed-up on Python'];
    return [
      [`one of ${tinyTests} tiny tests`, 'ms', ...ratios, 'ms of CPU', ...ratios],
      ...results.map((cost) => [cost.name, ...cells(cost, 'wallMs'), ...cells(cost, 'cpuMs')]),
    ];
  }

  solution(): Promise<Row[]> {
    return this.compile('compiling a solution', programs.shortestPaths, 'contest', []);
  }

  async oracle(): Promise<Row[]> {
    const testlib = process.env.SOLVITA_TESTLIB;
    if (!testlib) return [['An Oracle program needs the real testlib.h as its baseline: set SOLVITA_TESTLIB.']];
    const include = statSync(testlib).isDirectory() ? testlib : join(testlib, '..');
    return this.compile('compiling a generator', programs.treeGenerator, 'jury', [`-I${include}`]);
  }

  async streaming(): Promise<Row[]> {
    const rows: Row[] = [['copying input to output', 'ms', "solvita's peak MB"]];
    for (const megabytes of [1, 100]) {
      // The answer has other spaces than the output, so that every token is compared.
      const numbers = (space: string): string => `123456789${space}`.repeat(megabytes * 1e5);
      this.write({ 'big.in': numbers('\n'), 'big.out': numbers(' '), 'copy.c': programs.copy });
      this.write({
        'big.json': JSON.stringify({
          statement: 'Copy.',
          tests: [{ input: { path: 'big.in' }, output: { path: 'big.out' } }],
        }),
      });
      let peakMb = 0;
      const judge = async (): Promise<void> => {
        const run = await measured([command, 'judge', 'big.json', 'copy.c'], true, this.place);
        if (run.exitCode !== 0) throw new Error(run.stdout + run.stderr);
        peakMb = run.peakMb;
      };
      const [result] = await race(3, { judge });
      rows.push([`${megabytes} MB`, result!.wallMs.toFixed(0), peakMb]);
    }
    return rows;
  }

  async startup(): Promise<Row[]> {
    this.write({ 'one.json': oneSample('1 2\n', '3\n'), 'sum.cpp': programs.sum });
    await this.exec(...solvita, 'judge', 'one.json', 'sum.cpp');
    const results = await race(21, {
      'node -e 0': () => this.exec(process.execPath, '-e', '0'),
      'solvita --help': () => this.exec(...solvita, '--help'),
      'solvita judge, cached program': () => this.exec(...solvita, 'judge', 'one.json', 'sum.cpp'),
    });
    return rowsOf('start-up', results, 'of the baseline');
  }

  async first(): Promise<Row[]> {
    this.write({ 'paths.json': oneSample('2 1\n1 2 5\n', '0\n5\n'), 'paths.cpp': programs.shortestPaths });
    const results = await race(3, {
      'g++ -O2': () => this.exec('g++', '-std=c++17', '-O2', 'paths.cpp'),
      'solvita judge, empty cache': (round) =>
        this.exec('env', `SOLVITA_CACHE=empty-${round}`, ...solvita, 'judge', 'paths.json', 'paths.cpp'),
    });
    return rowsOf('first use', results, 'of the baseline');
  }

  /** The same work, bound by memory, alone and beside rivals that do the same. Its time alone is 80% of the limit. */
  async load(): Promise<Row[]> {
    const rows = await this.withJudge(async (judge) => {
      const program = await compiled(judge, { language: 'c', text: programs.scatter }, 'contest');
      const measure = async (timeMs: number, count: number): Promise<TestResult[]> =>
        runSuite(
          judge,
          program,
          Array.from({ length: count }, () => ({ input: '1' })),
          {
            limits: { timeMs, memoryMb: 256 },
            comparison: { rules: {} },
          },
        );
      const alone = median((await measure(60_000, 5)).map(({ cpuMs }) => cpuMs));
      const timeMs = Math.ceil(alone / 0.8);
      const rivals = Array.from({ length: 8 * judge.cores }, () =>
        execa(program.command[0]!, { input: '1000000', reject: false }),
      );
      const results = await measure(timeMs, 20).finally(() => rivals.forEach((rival) => rival.kill()));
      const late = results.filter(({ verdict }) => verdict !== 'AC').length;
      return [[rivals.length, timeMs, alone, Math.max(...results.map(({ cpuMs }) => cpuMs)), `${late} of 20`]];
    });
    return [['busy rivals', 'limit, ms', 'ms of CPU alone', 'at most, beside them', 'TLE'], ...rows];
  }

  private async compile(title: string, text: string, build: Build, flags: string[]): Promise<Row[]> {
    await this.withJudge((judge) => judge.warm());
    this.write({ 'plain.cpp': text });
    const compile = (round: number): Promise<unknown> =>
      this.withJudge((judge) => compiled(judge, { language: 'cpp17', text: `${text}// ${round}\n` }, build));
    const results = await race(5, {
      'g++ -O2': () => this.exec('g++', '-std=c++17', '-O2', ...flags, 'plain.cpp'),
      'the judge': compile,
      'the judge, again': compile,
    });
    return rowsOf(title, results, 'speed-up');
  }

  /** The CPU time of a judge's jobs is counted when it closes. */
  private async withJudge<Result>(use: (judge: Judge) => Promise<Result>): Promise<Result> {
    const judge = await Judge.open({ cacheFolder: this.cacheFolder, testlibPath: '' });
    return use(judge).finally(() => judge.close());
  }

  private write(files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.folder, name), text);
  }

  private exec(...[program, ...args]: string[]): Promise<unknown> {
    return execa(program!, args, this.place);
  }
}

const parts = ['tiny', 'solution', 'oracle', 'first', 'streaming', 'startup', 'load'] as const;

/** `npm run bench -- judge [PART…]` */
export async function run(wanted: string[]): Promise<void> {
  const bench = new Bench();
  try {
    for (const part of parts)
      if (wanted.length === 0 || wanted.includes(part)) console.log(`${table(await bench[part]())}\n`);
  } finally {
    rmSync(bench.folder, { recursive: true, force: true });
  }
}
