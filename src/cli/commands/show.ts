import { command, type CommonOptions, homePath } from '../command.ts';
import { report } from '../output.ts';

async function run(name: string, options: CommonOptions): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const { findRun } = await import('../../lab/find-run.ts');
  const { RunJournal } = await import('../../actors/coordinator/run-journal.ts');
  const { narrate } = await import('../../projections/run/narration.ts');
  const { presentationOf } = await import('../solving/presentation.ts');
  const { remarkLine } = await import('../solving/progress.ts');
  const home = new Home(homePath(options));
  const story: { ms: number; role: string; text: string }[] = [];
  const { state } = new RunJournal(home, await findRun(home, name), (event, after) => {
    const remark = narrate(event, after);
    if (remark) story.push({ ms: after.spend.ms, ...remark });
  });
  const { json, text } = await presentationOf(home, state);
  const heading = `Run ${state.run}: ${state.start.title ?? state.start.problemId}`;
  report(options, { ...json, story }, () =>
    [heading, ...story.map((remark) => remarkLine(remark.ms, remark)), '', text].join('\n'),
  );
}

export const show = command('show', 'tell what happened in a run, and its result', 'show last', 'show 3f9a1c --json')
  .argument('<run>', 'its id, the start of its id, or "last"')
  .action(run);
