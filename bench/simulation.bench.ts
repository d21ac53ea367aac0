import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { LearnerOptions } from '../src/actors/learning/learner.ts';
import { table } from '../src/cli/output.ts';
import { linePlot } from '../src/lab/plot.ts';
import { type CurvePoint, simulate } from '../src/lab/simulate.ts';
import type { SimulatedProblem, WorldName } from '../src/lab/simulate/worlds.ts';
import { learnerInMemory, mean, standardError, taggedProblems, withError } from './learning/support.ts';

// The policy was tuned in the world `steady`, with seeds from 101.
const seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const worlds: WorldName[] = ['steady', 'layered'];

const arms = {
  default: { problems: 5000 },
  paper: { problems: 5000, policy: 'paper' },
  'default, R_with': { problems: 2000, reward: 'absolute' },
  'paper, R_with': { problems: 2000, policy: 'paper', reward: 'absolute' },
} satisfies Record<string, LearnerOptions & { problems: number }>;
type Arm = keyof typeof arms;

/** One curve per seed. */
type Curves = CurvePoint[][];

async function curvesOf(set: SimulatedProblem[], world: WorldName, arm: Arm): Promise<Curves> {
  const { problems, ...options } = arms[arm];
  const curves: Curves = [];
  for (const seed of seeds) {
    const { learner, blobs } = await learnerInMemory(options);
    curves.push((await simulate(learner, blobs, set, { problems, seed, world })).curve);
  }
  return curves;
}

const at = (curves: Curves, problems: number, figure = (point: CurvePoint): number => point.regret): number[] =>
  curves.flatMap((curve) => curve.filter((point) => point.problems === problems).map(figure));

const whileLearning = (curves: Curves): number[] =>
  curves.map((curve) =>
    mean(curve.filter(({ problems }) => problems > 0 && problems <= 2000).map(({ regret }) => regret)),
  );

function lead(better: number[], worse: number[]): string {
  const gaps = better.map((regret, seed) => worse[seed]! - regret);
  return `${withError(gaps)}, ahead in ${gaps.filter((gap) => gap > 0).length} of ${gaps.length} seeds`;
}

function describe(results: Record<Arm, Curves>): string {
  const points = results.default[0]!.map(({ problems }) => problems);
  const row = (name: string, curves: Curves, figure?: (point: CurvePoint) => number): string[] => [
    name,
    ...points
      .map((point) => at(curves, point, figure))
      .map((values) => (values.length > 0 ? mean(values).toFixed(3) : '')),
  ];
  const adviceRows = (['default', 'paper'] as const).flatMap((arm) => [
    row(`${arm}: advice that helps`, results[arm], (point) => point.helpfulAdvice),
    row(`${arm}: prompts with harmful advice`, results[arm], (point) => point.harmfulAdvice),
    row(`${arm}: harmful items retired, of 4`, results[arm], (point) => point.retired.harmful),
    row(`${arm}: harmless items retired`, results[arm], (point) => point.retired.harmless),
  ]);
  const regretRows = Object.entries(results).map(([arm, curves]) => row(`${arm}: regret`, curves));
  return [
    table([['problems', ...points], ...regretRows, ...adviceRows]),
    table([
      ['default at 500 against paper at 5,000', lead(at(results.default, 500), at(results.paper, 5000))],
      ['default at 5,000 against 500', lead(at(results.default, 5000), at(results.default, 500))],
      ['ΔR against R_with, default', lead(whileLearning(results.default), whileLearning(results['default, R_with']))],
      ['ΔR against R_with, paper', lead(whileLearning(results.paper), whileLearning(results['paper, R_with']))],
    ]),
  ].join('\n');
}

function plot(world: WorldName, results: Record<Arm, Curves>): string {
  const series = Object.entries(results).map(([name, curves]) => ({
    name,
    points: curves[0]!.map(({ problems }) => {
      const [y, error] = [mean(at(curves, problems)), standardError(at(curves, problems))];
      return { x: problems, y, low: y - error, high: y + error };
    }),
  }));
  const title = `Simulated regret in the world "${world}": mean of ${seeds.length} seeds ± standard error`;
  return linePlot({ title, xLabel: 'problems learned from', yLabel: 'regret per unseen problem', series, logX: true });
}

export async function run([path, plotFolder]: string[]): Promise<void> {
  if (path === undefined) return console.log('Give a set of tagged problems, and optionally a folder for the plots.');
  const set = await taggedProblems(path);
  for (const world of worlds) {
    const results = {} as Record<Arm, Curves>;
    for (const arm of Object.keys(arms) as Arm[]) results[arm] = await curvesOf(set, world, arm);
    console.log(`\nSimulated, in the world ${world}\n${describe(results)}`);
    if (plotFolder !== undefined) writeFileSync(join(plotFolder, `regret-${world}.svg`), plot(world, results));
  }
}
