import { jobCount } from '../batch/options.ts';
import { command, homePath } from '../command.ts';
import { type TeamFlags, withTeamOptions } from '../solving/options.ts';

async function run(name: string, options: TeamFlags & { output?: string; jobs?: number }): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const { findRun } = await import('../../lab/find-run.ts');
  const { RunJournal } = await import('../../actors/coordinator/run-journal.ts');
  const { present } = await import('../solving/presentation.ts');
  const { outputFile, outputFolder } = await import('../solving/output-path.ts');
  const home = new Home(homePath(options));
  const { batchToResume } = await import('../../lab/batch/find.ts');
  const batch = await batchToResume(home, name);
  if (batch) {
    const { resumeBatch } = await import('../batch/launch.ts');
    return resumeBatch(home, batch, {
      ...options,
      output: options.output === undefined ? undefined : [options.output],
    });
  }

  const place = await findRun(home, name);
  const { state } = new RunJournal(home, place);
  const { goal, useModel, recording, networks, output: firstOutput } = state.start;
  const output =
    options.output === undefined ? undefined : (goal === 'tests' ? outputFolder : outputFile)(options.output);
  // The user may have edited the program since, so a finished run writes it again only when asked.
  if (state.finished) return present(options, home, state, output);

  const { withSession } = await import('../solving/session.ts');
  const policy = resume.getOptionValueSource('policy') === 'cli' ? options.policy : state.start.policy;
  await withSession({ networks, ...options, policy }, { usesModel: useModel && !recording }, async ({ team, watch }) =>
    present(options, home, await watch((driving) => team.resume(place, driving)), output ?? firstOutput),
  );
}

export const resume = command(
  'resume',
  'go on with a run, a training or an evaluation that was stopped or killed',
  'resume last',
  'resume 3f9a1c --max-tokens 400000',
)
  .argument('<run>', 'its id, the start of its id, the name of a batch, or "last"')
  .option('-j, --jobs <n>', 'of a batch, how many problems are at work at once (default: as before)', jobCount)
  .option('-o, --output <file>', 'where to write the result (default: where the run was told to)')
  .action(run);
withTeamOptions(resume);
