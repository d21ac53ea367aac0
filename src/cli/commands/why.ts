import { command, type CommonOptions, homePath } from '../command.ts';
import { report } from '../output.ts';

async function run(
  name: string,
  skill: string | undefined,
  options: CommonOptions & { networks?: string },
): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const lab = await import('../../lab/why.ts');
  const { whyText } = await import('../history/why-text.ts');
  const explanation = await lab.why(new Home(homePath(options)), name, { skill, networks: options.networks });
  report(options, explanation, () => whyText(explanation, skill));
}

export const why = command(
  'why',
  "explain a run's skills and advice, with the weights as they stood",
  'why last',
  'why 3f9a1c dijkstra --json',
)
  .argument('<run>', 'its id, the start of its id, its problem\'s id, or "last"')
  .argument('[skill]', 'one skill, routed or not, or one item of advice')
  .option('--networks <name>', 'explain what this named set would choose for the same problem')
  .action(run);
