import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Home } from '../src/events/home.ts';
import { Judge } from '../src/judge/judge.ts';
import { limitsOf } from '../src/problems/problem.ts';
import { methods } from './hack/methods.ts';
import { ownSubjects, type Subject, subjectsIn } from './hack/subjects.ts';

interface Row {
  method: string;
  name: string;
  isWrong: boolean;
  passesSamples: boolean;
  seconds: number;
  /** Of a command and all that it starts. Unlike the time, it hardly depends on the machine's load. */
  cpuSeconds?: number;
  verdict?: string;
  attack?: string;
}

const options = {
  methods: { type: 'string', default: 'hack,stage,random' },
  only: { type: 'string', default: '' },
  seconds: { type: 'string', default: '10' },
  seed: { type: 'string', default: '1' },
  /** A file of rows. Those that it holds are not measured again. */
  results: { type: 'string' },
  /** Without it, `hack` must compile each program afresh, as after an edit. */
  cached: { type: 'boolean', default: false },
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

/** Fields 16 and 17 of the process's status, in hundredths of a second. */
function cpuOfEndedChildren(): number {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]!.split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

function summary(rows: Row[]): Record<string, string | undefined> {
  const [wrong, right] = [rows.filter(({ isWrong }) => isWrong), rows.filter(({ isWrong }) => !isWrong)];
  const broken = wrong.filter(({ verdict }) => verdict);
  // A miss counts as slower than any break.
  const median = (key: 'seconds' | 'cpuSeconds'): string | undefined =>
    broken
      .flatMap((row) => row[key] ?? [])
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
  const judge = await Judge.open();
  await judge.warm();

  for (const method of values.methods.split(','))
    for (const subject of subjects) {
      const { name, isWrong, source } = subject;
      if (rows.some((row) => row.method === method && row.name === name)) continue;
      const row: Row = { method, name, isWrong, passesSamples: await passesSamples(judge, subject), seconds: 0 };
      if (row.passesSamples) {
        const folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
        const tools = { judge, blobs: new Home(folder).blobs };
        const setting = { tools, folder, seconds: Number(values.seconds), seed: Number(values.seed) };
        const edit = method === 'hack' && !values.cached && source.language !== 'python3' ? `\n// ${folder}\n` : '';
        const [began, cpuBefore] = [performance.now(), cpuOfEndedChildren()];
        const { verdict, attack } =
          (await methods[method]!({ ...subject, source: { ...source, text: source.text + edit } }, setting)) ?? {};
        Object.assign(row, { verdict, attack, seconds: Math.round(performance.now() - began) / 1000 });
        if (method === 'hack') row.cpuSeconds = cpuOfEndedChildren() - cpuBefore;
        rmSync(folder, { recursive: true });
      }
      rows.push(row);
      if (values.results) appendFileSync(values.results, `${JSON.stringify(row)}\n`);
      const outcome = row.verdict ? `${row.verdict} by ${row.attack}` : isWrong ? 'MISSED' : 'not broken';
      console.log(`${method}  ${name}  ${row.passesSamples ? `${outcome}, ${row.seconds} s` : 'fails a sample'}`);
    }
  await judge.close();

  const of = (method: string): Row[] => rows.filter((row) => row.method === method && row.passesSamples);
  console.table(Object.fromEntries(values.methods.split(',').map((method) => [method, summary(of(method))])));
}
