import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { weaponOf } from '../../src/actors/hacker/arsenal.ts';
import { type Hit, Hunt } from '../../src/actors/hacker/hunt.ts';
import { withoutModel } from '../../src/actors/hacker/run-attacks.ts';
import { sanitizerFor } from '../../src/actors/testing/sanitizers.ts';
import type { Tools } from '../../src/actors/job.ts';
import type { Ground } from '../../src/actors/testing/ground.ts';
import { storeSource } from '../../src/actors/testing/stored-tests.ts';
import { TestBed } from '../../src/actors/testing/test-bed.ts';
import type { Code } from '../../src/events/schemas/programs.ts';
import { Dice } from '../../src/inputs/generate/dice.ts';
import { generateAll } from '../../src/inputs/generate/generate.ts';
import { type Plan, plan } from '../../src/inputs/generate/plan.ts';
import { maxValues } from '../../src/inputs/generate/progress.ts';
import type { Judge } from '../../src/judge/judge.ts';
import { mainFiles } from '../../src/judge/recipe.ts';
import { packagePath } from '../../src/package-path.ts';
import type { Source } from '../../src/problems/problem.ts';
import { childrenCpuMs } from '../process.ts';
import type { Subject } from './subjects.ts';

export interface Setting {
  tools: Tools;
  folder: string;
  seconds: number;
  seed: number;
}

/** It has a verdict if the program was broken. */
export interface Result {
  verdict?: string;
  attack?: string;
  cpuSeconds: number;
}

type Method = (subject: Subject, setting: Setting) => Promise<Result>;

function written(folder: string, { language, text, files }: Source): string {
  for (const [name, content] of Object.entries({ ...files, [mainFiles[language]]: text })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return join(folder, mainFiles[language]);
}

async function groundFor({ problem, reference }: Subject, { blobs }: Tools): Promise<Ground> {
  return {
    problem: await blobs.put(JSON.stringify(problem)),
    spec: await blobs.put(JSON.stringify(problem.inputSpec)),
    reference: { code: await storeSource(reference, blobs), by: 'given' },
  };
}

/** The command, from its start to its exit. */
const hack: Method = async ({ problem, source, reference }, { folder, seconds, seed }) => {
  const problemPath = join(folder, 'problem.json');
  writeFileSync(problemPath, JSON.stringify(problem));
  const paths = [problemPath, written(join(folder, 'program'), source)];
  const flags = { reference: written(join(folder, 'reference'), reference), seconds, seed, home: join(folder, 'home') };
  const args = [
    ...paths,
    '--no-model',
    '--json',
    ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
  ];
  const cpuBefore = childrenCpuMs();
  const run = await execa(process.execPath, [packagePath('dist/solvita.js'), 'hack', ...args], { reject: false });
  if (run.exitCode !== 0 && run.exitCode !== 1) throw new Error(run.stderr);
  const { verdict, attack } = JSON.parse(run.stdout) as Result;
  return { verdict, attack, cpuSeconds: (childrenCpuMs() - cpuBefore) / 1000 };
};

/** Milliseconds of CPU from now on, of this process and of the programs that the judge runs. */
function cpuClock(judge: Judge): { judge: Judge; ms: () => number } {
  const start = process.cpuUsage();
  let judged = 0;
  const counted = <Result extends { cpuMs: number }>(result: Result): Result => ((judged += result.cpuMs), result);
  const counting: Pick<Judge, 'run' | 'test'> = {
    run: (...args) => judge.run(...args).then(counted),
    test: (...args) => judge.test(...args).then(counted),
  };
  const ms = (): number => {
    const { user, system } = process.cpuUsage(start);
    return judged + (user + system) / 1000;
  };
  return { judge: Object.assign(Object.create(judge) as Judge, counting), ms };
}

type Search = (bed: TestBed, hunt: Hunt, code: Code, seed: number) => Promise<Hit | undefined>;

/** A search up to its first failing input, without compiling or shrinking. Its budget is CPU time, so load changes little. */
function searching(search: Search): Method {
  return async (subject, { tools, seconds, seed }) => {
    const clock = cpuClock(tools.judge);
    const bed = await TestBed.open(await groundFor(subject, tools), { ...tools, judge: clock.judge });
    const code = await storeSource(subject.source, tools.blobs);
    const hunt = new Hunt(bed, await bed.program(code), undefined, () => clock.ms() > 1000 * seconds);
    const hit = await search(bed, hunt, code, seed);
    return { verdict: hit?.verdict, attack: hit?.weapon.name, cpuSeconds: Math.round(clock.ms()) / 1000 };
  };
}

const attacking =
  (exhaustTime: boolean): Search =>
  (bed, hunt, code, seed) =>
    withoutModel({ bed, hunt, reportOn: (input) => sanitizerFor(bed, code)(input) }, { code, seed, exhaustTime });

/** Uniformly random inputs: for half of the time small ones, and for half over the spec's whole ranges. */
const random: Search = (bed, hunt, _, seed) => {
  const weapons = [
    plan('small', 'small', [1, 10], { cases: [1, 10], reach: 10, scalarReach: 20 }),
    plan('whole ranges', 'max', [0, maxValues], { cases: [1, maxValues] }),
  ].map((uniform) => {
    const plans = function* (): Iterable<Plan> {
      for (;;) yield { ...uniform, shape: { tree: 'random', shuffled: true } };
    };
    const inputs = generateAll(bed.spec!, plans(), Dice.seeded(seed, uniform.label));
    return weaponOf({ name: uniform.label, route: 'semantic', cause: '', inputs });
  });
  return hunt.fire(weapons, Infinity);
};

/** `stage` stops after the fixed number of inputs that a solve uses. */
export const methods: Record<string, Method> = {
  hack,
  attacks: searching(attacking(true)),
  stage: searching(attacking(false)),
  random: searching(random),
};
