import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { table } from '../src/cli/output.ts';
import { Judge } from '../src/judge/judge.ts';
import type { Build } from '../src/judge/program.ts';
import { packagePath } from '../src/package-path.ts';
import * as programs from './judge-programs.ts';

type Row = (string | number)[];
type Contenders = Record<string, (round: number) => Promise<unknown>>;
interface Cost {
  wallMs: number;
  cpuMs: number;
}

const tinyTests = 3000;
const solvita = [process.execPath, packagePath('dist/solvita.js')];

/** The CPU time of all finished descendants. The kernel counts it in hundredths of a second. */
function childrenCpuMs(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]!.split(' ');
  return 10 * (Number(fields[13]) + Number(fields[14]));
}

/** Each contender's median. They take turns, so that a change of load falls on all alike. */
async function race(rounds: number, contenders: Contenders): Promise<[string, Cost][]> {
  const costs = Object.keys(contenders).map((): Cost[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contend] of Object.values(contenders).entries()) {
      const [wall, cpu] = [performance.now(), childrenCpuMs()];
      await contend(round);
      costs[index]!.push({ wallMs: performance.now() - wall, cpuMs: childrenCpuMs() - cpu });
    }
  }
  const median = (index: number, key: keyof Cost): number =>
    costs[index]!.map((cost) => cost[key]).sort((a, b) => a - b)[rounds >> 1]!;
  return Object.keys(contenders).map((name, i) => [name, { wallMs: median(i, 'wallMs'), cpuMs: median(i, 'cpuMs') }]);
}

/** The first contender is the baseline. */
function wallRows(title: string, results: [string, Cost][], ratio: 'faster' | 'slower'): Row[] {
  const baseline = results[0]![1].wallMs;
  const times = (ms: number): string => `${(ratio === 'faster' ? baseline / ms : ms / baseline).toFixed(1)}×`;
  const heading = [title, 'ms', ratio === 'faster' ? 'speed-up' : 'of the baseline'];
  return [heading, ...results.map(([name, { wallMs }]) => [name, wallMs.toFixed(1), times(wallMs)])];
}

class Bench {
  readonly folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
  private readonly cacheFolder = join(this.folder, 'cache');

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
    const [floor, python] = results.map(([, { wallMs }]) => wallMs) as [number, number];
    return [
      [`one of ${tinyTests} tiny tests`, 'ms', 'ms of CPU', 'of C', 'speed-up on Python'],
      ...results.map(([name, { wallMs, cpuMs }]) => [
        name,
        (wallMs / tinyTests).toFixed(2),
        (cpuMs / tinyTests).toFixed(2),
        `${(wallMs / floor).toFixed(1)}×`,
        `${(python / wallMs).toFixed(1)}×`,
      ]),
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
    const peak =
      "--import=data:text/javascript,process.on('exit',()=>console.error(/VmHWM:\\s*(\\d+)/.exec(process.getBuiltinModule('fs').readFileSync('/proc/self/status','utf8'))[1]))";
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
      let peakKb = 0;
      const judge = async (): Promise<void> => {
        const { stderr } = await this.exec(solvita[0]!, peak, solvita[1]!, 'judge', 'big.json', 'copy.c');
        peakKb = Number(stderr.split('\n').at(-1));
      };
      const [result] = await race(3, { judge });
      rows.push([`${megabytes} MB`, result![1].wallMs.toFixed(0), (peakKb / 1024).toFixed(0)]);
    }
    return rows;
  }

  async startup(): Promise<Row[]> {
    const samples = [{ input: '1 2\n', output: '3\n' }];
    this.write({ 'one.json': JSON.stringify({ statement: 'Add.', samples }), 'sum.cpp': programs.sum });
    const results = await race(21, {
      'node -e 0': () => this.exec(process.execPath, '-e', '0'),
      'solvita --help': () => this.exec(...solvita, '--help'),
      'solvita judge, cached program': () => this.exec(...solvita, 'judge', 'one.json', 'sum.cpp'),
    });
    return wallRows('start-up', results, 'slower');
  }

  private async compile(title: string, text: string, build: Build, flags: string[]): Promise<Row[]> {
    const judge = await Judge.open({ cacheFolder: this.cacheFolder, testlibPath: '' });
    await judge.warm();
    this.write({ 'plain.cpp': text });
    const compile = async (round: number): Promise<void> => {
      const compiled = await judge.compile({ language: 'cpp17', text: `${text}// ${round}\n` }, build);
      if (!compiled.ok) throw new Error(compiled.log);
    };
    const results = await race(5, {
      'g++ -O2': () => this.exec('g++', '-std=c++17', '-O2', ...flags, 'plain.cpp'),
      'the judge': compile,
      'the judge, again': compile,
    });
    await judge.close();
    return wallRows(title, results, 'faster');
  }

  private write(files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.folder, name), text);
  }

  private exec(...[program, ...args]: string[]): Promise<{ stderr: string }> {
    const env = { SOLVITA_CACHE: this.cacheFolder, SOLVITA_HOME: join(this.folder, 'home') };
    return execa(program!, args, { cwd: this.folder, env });
  }
}

const parts = ['tiny', 'solution', 'oracle', 'streaming', 'startup'] as const;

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
