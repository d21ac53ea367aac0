import { Option } from 'commander';
import type { PolicyEstimate } from '../../lab/estimate.ts';
import type { Measure } from '../../lab/replay/sweep-plot.ts';
import type { Subject } from '../../projections/estimate/evaluation.ts';
import { command, exitCodes, homePath } from '../command.ts';
import { report } from '../output.ts';
import { type VariationFlags, variationsFrom, withVariationOptions } from '../variation-options.ts';

const subjects: Subject[] = ['skills', 'planner', 'solver', 'oracle', 'hacker', 'family', 'route'];

const measures: Measure<PolicyEstimate>[] = [
  {
    name: 'value, with its 95% interval',
    of: ({ value, interval }) => (value === null ? undefined : { y: value, low: interval?.[0], high: interval?.[1] }),
  },
];

async function run(options: VariationFlags & { of: Subject; networks?: string; measure?: string }): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const lab = await import('../../lab/estimate.ts');
  const { readReward } = await import('../../lab/replay/variations.ts');
  const { checkPlotPath, savePlot } = await import('../history/plot-file.ts');
  const { estimateText, subjectName } = await import('../history/estimate-text.ts');
  checkPlotPath(options.plot);
  const home = new Home(homePath(options));
  const { of, networks, until } = options;
  const measure = options.measure === undefined ? undefined : await readReward(options.measure);
  const result = await lab.estimate(home, { of, networks, until, measure, variations: await variationsFrom(options) });

  const title = `The ${subjectName(of)}${result.simulatedRuns > 0 ? ' (simulated runs)' : ''}`;
  const plot = await savePlot(home, options, result.results, { title, yLabel: 'mean reward', measures });
  const isAnswered = result.results.some(({ refusal }) => refusal === null);
  report(options, { ...result, plot }, () => estimateText(result, plot), isAnswered ? exitCodes.yes : exitCodes.no);
}

export const estimate = command(
  'estimate',
  'say what another policy would have earned, from the logged choices; calls no model',
  'estimate --set temperature=0.3,0.5,0.7',
  'estimate --of planner --set epsilon=0.02',
)
  .addOption(
    new Option('--of <choice>', "the slate, a role's advice, the family or the routes")
      .choices(subjects)
      .default('skills'),
  )
  .option('--networks <name>', 'value a named set, on the choices made after it')
  .option('--measure <file>', 'count values in this reward instead of the logged one')
  .action(run);
withVariationOptions(estimate);
