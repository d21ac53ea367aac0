import { Option } from 'commander';
import type { LearnerOptions } from '../../actors/learning/learner.ts';
import type { CurvePoint } from '../../lab/simulate.ts';
import type { SimulatedProblem, WorldName } from '../../lab/simulate/worlds.ts';
import { command, type CommonOptions, homePath, wholeNumber } from '../command.ts';
import { percent } from '../format.ts';
import { policyOption, rewardOption } from '../learning-options.ts';
import { notice, report, table } from '../output.ts';
import { setFrom } from '../problem-options.ts';

interface SimulateOptions extends CommonOptions, Pick<LearnerOptions, 'policy' | 'reward'> {
  problems: number;
  seed: number;
  world: WorldName;
}

function row({ problems, regret, helpfulAdvice, harmfulAdvice, retired }: CurvePoint): (string | number)[] {
  return [problems, regret.toFixed(4), percent(helpfulAdvice), percent(harmfulAdvice), `${retired.harmful} of 4`];
}

async function run(paths: string[], options: SimulateOptions): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const { Learner } = await import('../../actors/learning/learner.ts');
  const { distinctTagged, simulate } = await import('../../lab/simulate.ts');
  const { scratchFolder } = await import('../../problems/files/scratch.ts');
  const read: SimulatedProblem[] = [];
  for await (const { id, statement, tags, rating } of setFrom(paths, {})) read.push({ id, statement, tags, rating });
  const set = distinctTagged(read);
  // $SOLVITA_HOME is where real history lives, so only the flag counts.
  const home = new Home(options.home === undefined ? scratchFolder() : homePath(options));
  const { policy, reward, problems, seed, world } = options;
  const learner = await Learner.open(home, { policy, reward });
  const onPoint = (point: CurvePoint): void => notice(`simulated ${point.problems} of ${problems} problems`);
  const { curve, heldOut, distinct } = await simulate(learner, home.blobs, set, { problems, seed, world, onPoint });
  const kept = options.home === undefined ? undefined : home.folder;
  if (kept) {
    await learner.close();
    await (await import('../../lab/history.ts')).updateArchive(home);
  }
  report(options, { simulated: true, world, policy, reward, seed, heldOut, distinct, home: kept, curve }, () =>
    [
      `Simulated outcomes: world ${world}, policy ${policy}, seed ${seed}.`,
      table([
        ['problems', 'simulated regret', 'helpful advice', 'prompts with harmful advice', 'retired'],
        ...curve.map(row),
      ]),
      `Simulated regret is the chance of a right first draft lost against the best slate, on ${heldOut} held-out problems.`,
      ...(problems > distinct ? [`The simulated runs went through the other ${distinct} more than once.`] : []),
      kept ? `The simulated history is in ${kept}.` : 'The simulated history was not kept; --home DIR keeps it.',
    ].join('\n'),
  );
}

const worlds: WorldName[] = ['steady', 'fickle', 'layered'];

export const simulate = command(
  'simulate',
  'train on simulated outcomes, in a temporary home unless --home is given',
  'simulate tagged.jsonl.gz --problems 500 --seed 1',
  'simulate tagged.jsonl.gz --problems 2000 --policy paper --home simulated',
)
  .argument('<set...>', 'problems with tags')
  .option('--problems <n>', 'how many runs to simulate', wholeNumber, 500)
  .option('--seed <n>', "fixes the world's truth, the order and all luck", wholeNumber, 1)
  .addOption(policyOption())
  .addOption(new Option('--world <name>', 'the model of outcomes').choices(worlds).default('steady'))
  .addOption(rewardOption().default('difference'))
  .action(run);
