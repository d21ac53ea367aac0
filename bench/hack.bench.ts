import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Home } from '../src/events/home.ts';
import { Judge } from '../src/judge/judge.ts';
import { limitsOf } from '../src/problems/problem.ts';
import { methods, type Result } from './hack/methods.ts';
import { ownSubjects, type Subject, subjectsIn } from './hack/subjects.ts';

interface Row extends Result {
  method: string;
  name: string;
  isWrong: boolean;
  passesSamples: boolean;
  seconds: number;
}

const options = {
  methods: { type: 'string', default: 'attacks,random,stage,hack' },
  only: { type: 'string', default: '' },
  seconds: { type: 'string', default: '10' },
  seed: { type: 'string', default: '1' },
  /** A file of rows. Those that it holds are not measured again. */
  results: { type: 'string' },
} as const;

async function passesSamples(judge: Judge, { problem, source }: Subject): Promise<boolean> {
  const [compiled, comparison] = await Promise.all([judge.compile(source), judge.comparison(problem)]);
  if (!compiled.ok) return false;
  const results = await Promise.all(
    problem.samples.map(({ input, output: expected }) =>
      judge.test(compiled.program, { input, expected }, { limits: limitsOf(problem), comparison }),
    ),
  );
  return results.every(({ verdict }) => verdict === 'AC');
}

function summary(rows: Row[]): Record<string, string | undefined> {
  const [wrong, right] = [rows.filter(({ isWrong }) => isWrong), rows.filter(({ isWrong }) => !isWrong)];
  const broken = wrong.filter(({ verdict }) => verdict);
  // A miss counts as slower than any break.
  const median = (key: 'seconds' | 'cpuSeconds'): string | undefined =>
    broken
      .map((row) => row[key])
      .sort((a, b) => a - b)
      [wrong.length >> 1]?.toFixed(1);
  return {
    'wrong, broken': `${broken.length} of ${wrong.length}`,
    'right, broken': `${right.filter(({ verdict }) => verdict).length} of ${right.length}`,
    'median s': median('seconds'),
    'median CPU s': median('cpuSeconds'),
  };
}

/** `hack [SET]`: attacks our own programs, or the submissions of a set, with no model. */
export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const all = positionals[0] === undefined ? ownSubjects() : await subjectsIn(positionals[0]);
  const subjects = all.filter(({ name }) => new RegExp(values.only).test(name));
  const saved = values.results && existsSync(values.results) ? readFileSync(values.results, 'utf8') : '';
  const rows = (saved.match(/.+/g) ?? []).map((line) => JSON.parse(line) as Row);
  const judge = await Judge.open({ cores: 1 });
  await judge.warm();

  for (const method of values.methods.split(','))
    for (const subject of subjects) {
      const { name, isWrong, source } = subject;
      if (rows.some((row) => row.method === method && row.name === name)) continue;
      const row: Row = {
        method,
        name,
        isWrong,
        passesSamples: await passesSamples(judge, subject),
        seconds: 0,
        cpuSeconds: 0,
      };
      if (row.passesSamples) {
        const folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
        const tools = { judge, blobs: new Home(folder).blobs };
        const setting = { tools, folder, seconds: Number(values.seconds), seed: Number(values.seed) };
        // `hack` must compile the program afresh, as after an edit.
        const edit = method === 'hack' && source.language !== 'python3' ? `\n// ${folder}\n` : '';
        const began = performance.now();
        const result = await methods[method]!({ ...subject, source: { ...source, text: source.text + edit } }, setting);
        Object.assign(row, result, { seconds: Math.round(performance.now() - began) / 1000 });
        rmSync(folder, { recursive: true });
      }
      rows.push(row);
      if (values.results) appendFileSync(values.results, `${JSON.stringify(row)}\n`);
      const outcome = row.verdict ? `${row.verdict} by ${row.attack}` : isWrong ? 'MISSED' : 'not broken';
      console.log(
        `${method}  ${name}  ${row.passesSamples ? `${outcome}, ${row.cpuSeconds.toFixed(1)} s of CPU` : 'fails a sample'}`,
      );
    }
  await judge.close();

  const of = (method: string): Row[] => rows.filter((row) => row.method === method && row.passesSamples);
  console.table(Object.fromEntries(values.methods.split(',').map((method) => [method, summary(of(method))])));
}
