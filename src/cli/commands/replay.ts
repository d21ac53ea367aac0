import type { Refold } from '../../lab/replay.ts';
import type { Measure } from '../../lab/replay/sweep-plot.ts';
import { command, exitCodes, homePath, positiveInteger } from '../command.ts';
import { report } from '../output.ts';
import { type VariationFlags, variationsFrom, withVariationOptions } from '../variation-options.ts';

const measures: Measure<Refold>[] = [
  { name: 'best skills changed', of: ({ routings }) => ({ y: routings.share }) },
  {
    name: 'prediction error',
    of: ({ predictionError }) => (predictionError === null ? undefined : { y: predictionError }),
  },
];

async function run(options: VariationFlags & { as?: string; top: number }): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const lab = await import('../../lab/replay.ts');
  const { checkPlotPath, savePlot } = await import('../history/plot-file.ts');
  const { replayText } = await import('../history/replay-text.ts');
  checkPlotPath(options.plot);
  const home = new Home(homePath(options));
  const { until, as, top } = options;
  const result = await lab.replay(home, { variations: await variationsFrom(options), until, as, top });
  const { results, operation, events, digest, comparedWith, simulatedRuns } = result;

  const title = `What a refold changes${simulatedRuns > 0 ? ' (simulated runs)' : ''}`;
  const plot = await savePlot(home, options, results, { title, yLabel: 'share; error in reward', measures });
  const isAmiss = operation === 'rebuild' && events === comparedWith.position && digest !== comparedWith.digest;
  report(options, { ...result, plot }, () => replayText(result, top, plot), isAmiss ? exitCodes.no : exitCodes.yes);
}

export const replay = command(
  'replay',
  'fold the log again, as it was or with another rate or reward; calls no model',
  'replay',
  'replay --rate 0.01,0.05,0.2 --plot rates.svg',
  'replay --reward absolute.yaml --as absolute',
)
  .option('--as <name>', 'keep the result as a named set of networks, for --networks')
  .option('--top <n>', 'how many of the largest changes to list', positiveInteger, 10)
  .action(run);
withVariationOptions(replay);
