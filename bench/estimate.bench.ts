import { writeFileSync } from 'node:fs';
import { table } from '../src/cli/output.ts';
import { packagePath } from '../src/package-path.ts';
import type { Estimated } from '../src/projections/estimate/estimator.ts';
import { chanceOf } from '../src/projections/estimate/lottery.ts';
import { labelOf } from '../src/projections/refold/variation.ts';
import { type Outcome, type Scenario, trial } from './history/trial.ts';
import { mean, taggedProblems } from './learning/support.ts';

// npm run bench -- estimate [TRIALS [RUNS [FILE]]]: how often the intervals cover the truth, in simulation.
// FILE gets the first trial's rewards, chances and estimates as JSON, to check against another implementation.

const scenarios: Scenario[] = [
  { subject: 'skills', settings: { temperature: 0.25 } },
  { subject: 'skills', settings: { temperature: 0.7 } },
  { subject: 'skills', settings: { rate: 0.04 } },
  { subject: 'solver', settings: { epsilon: 0 } },
  { subject: 'solver', settings: { epsilon: 0.3 } },
  { subject: 'family', settings: { epsilon: 0.6 } },
];

const nameOf = ({ subject, settings }: Scenario): string => `${subject}, ${labelOf({ settings })}`;
const shareOf = (flags: boolean[]): string =>
  flags.length === 0 ? '' : `${(100 * mean(flags.map(Number))).toFixed(1)}%`;
const covers = ({ interval: [low, high] }: Estimated, truth: number): boolean => low <= truth && truth <= high;
const halfWidth = ({ interval: [low, high] }: Estimated): number => (high - low) / 2;

function row(scenario: Scenario, outcomes: Outcome[]): (string | number)[] {
  const answered = outcomes.flatMap(({ valuation: { estimates }, ...truths }) =>
    estimates ? [{ ...estimates, ...truths }] : [],
  );
  const gains = answered.map(({ gain, truth, loggedTruth }) => ({ gain, truth: truth - loggedTruth }));
  const called = gains.filter(({ gain }) => !covers(gain, 0));
  return [
    nameOf(scenario),
    answered.length,
    ...(['ips', 'selfNormalised', 'doublyRobust'] as const).map((name) =>
      shareOf(answered.map((one) => covers(one[name], one.truth))),
    ),
    shareOf(gains.map(({ gain, truth }) => covers(gain, truth))),
    mean(answered.map(({ doublyRobust }) => halfWidth(doublyRobust))).toFixed(3),
    `${mean(gains.map(({ truth }) => truth)).toFixed(3)} ± ${mean(gains.map(({ gain }) => halfWidth(gain))).toFixed(3)}`,
    called.filter(({ gain, truth }) => gain.value * truth > 0).length,
    called.filter(({ gain, truth }) => gain.value * truth <= 0).length,
  ];
}

function summary(outcomes: Outcome[][], runs: string): string {
  const head = [
    'policy',
    'answered',
    'IPS',
    'self-normalised',
    'doubly robust',
    'gain',
    'half-width',
    'true gain ± half-width',
    'ranked right',
    'wrong',
  ];
  const rows = scenarios.map((scenario, at) =>
    row(
      scenario,
      outcomes.map((all) => all[at]!),
    ),
  );
  return `Simulated: ${outcomes.length} histories of ${runs} runs. Coverage is of the answered trials.\n${table([head, ...rows])}`;
}

export async function run([trials = '1000', runs = '200', file]: string[]): Promise<void> {
  const set = await taggedProblems(packagePath('examples', 'tagged.yaml'));
  const rounds = scenarios.map((): object[] => []);
  const outcomes: Outcome[][] = [];
  for (let seed = 1; seed <= Number(trials); seed++) {
    const witness: Parameters<typeof trial>[4] =
      (at) =>
      (held, { reward, predicted, predictedForPolicy }) => {
        const [logged, policy] = [held.logged, held.policy].map((lottery) => chanceOf(lottery, held.drawn, false));
        rounds[at]!.push({ reward, logged, policy, predicted, predictedForPolicy });
      };
    outcomes.push(await trial(set, Number(runs), seed, scenarios, seed === 1 && file ? witness : undefined));
    if (seed % 100 === 0 && seed < Number(trials)) console.error(summary(outcomes, runs));
  }
  if (file)
    writeFileSync(
      file,
      JSON.stringify(
        scenarios.map((scenario, at) => ({ name: nameOf(scenario), ...outcomes[0]![at], rounds: rounds[at] })),
      ),
    );
  console.log(summary(outcomes, runs));
}
