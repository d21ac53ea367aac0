import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { weaponOf } from '../../src/actors/hacker/arsenal.ts';
import { Hunt } from '../../src/actors/hacker/hunt.ts';
import { runAttacks } from '../../src/actors/hacker/run-attacks.ts';
import type { Tools } from '../../src/actors/job.ts';
import type { Ground } from '../../src/actors/testing/ground.ts';
import { storeSource } from '../../src/actors/testing/stored-tests.ts';
import { TestBed } from '../../src/actors/testing/test-bed.ts';
import { Dice } from '../../src/inputs/generate/dice.ts';
import { generateAll } from '../../src/inputs/generate/generate.ts';
import { type Plan, plan } from '../../src/inputs/generate/plan.ts';
import { maxValues } from '../../src/inputs/generate/progress.ts';
import { mainFiles } from '../../src/judge/recipe.ts';
import { packagePath } from '../../src/package-path.ts';
import type { Source } from '../../src/problems/problem.ts';
import type { Subject } from './subjects.ts';

export interface Setting {
  tools: Tools;
  folder: string;
  seconds: number;
  seed: number;
}

/** The verdict and the attack, if the program was broken. */
type Method = (subject: Subject, setting: Setting) => Promise<{ verdict: string; attack: string } | undefined>;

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
  const run = await execa(process.execPath, [packagePath('dist/solvita.js'), 'hack', ...args], { reject: false });
  if (run.exitCode !== 0 && run.exitCode !== 1) throw new Error(run.stderr);
  const { broken, verdict, attack } = JSON.parse(run.stdout) as { broken: boolean; verdict: string; attack: string };
  return broken ? { verdict, attack } : undefined;
};

/** The stage of a solve that needs no model: a fixed number of inputs, however long they take. */
const stage: Method = async (subject, { tools, seed }) => {
  const [ground, code] = await Promise.all([groundFor(subject, tools), storeSource(subject.source, tools.blobs)]);
  const task = { round: 'round-1', program: 'given', code, ground, seed, seconds: 600, exhaustTime: false };
  const event = await runAttacks.perform(task, tools);
  return event.type === 'AttacksRun' ? event.data.finding : undefined;
};

/** Uniformly random inputs, on the same judge: half of the time small ones, and half over the spec's whole ranges. */
const random: Method = async (subject, { tools, seconds, seed }) => {
  const bed = await TestBed.open(await groundFor(subject, tools), tools);
  const program = await bed.program(await storeSource(subject.source, tools.blobs));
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
  const hit = await new Hunt(bed, program, undefined, performance.now() + 1000 * seconds).fire(weapons, Infinity);
  return hit && { verdict: hit.verdict, attack: hit.weapon.name };
};

export const methods: Record<string, Method> = { hack, stage, random };
