import { command, type CommonOptions, homePath, positiveInteger } from '../command.ts';
import { report, table } from '../output.ts';

async function run(options: CommonOptions & { limit?: number }): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const { project } = await import('../../events/follower.ts');
  const { indexOfRuns } = await import('../../projections/run/index-of-runs.ts');
  const entries = [...(await project(new Home(homePath(options)), indexOfRuns)).values()].slice(-(options.limit ?? 0));
  const list = entries.map(({ before: _place, spend: { calls, tokens, cost, ms }, ...entry }) => ({
    ...entry,
    calls,
    tokens,
    cost,
    seconds: ms / 1000,
  }));

  report(options, { runs: list }, () => {
    if (list.length === 0) return 'No runs yet. Try "solvita solve problem.md".';
    const rows = list.map(({ run, startedAt, goal, status, calls, tokens, recorded, seconds, title, problemId }) => [
      run,
      startedAt.slice(0, 16).replace('T', ' '),
      goal,
      status,
      calls,
      recorded ? 'recorded' : `${tokens.prompt + tokens.completion}${tokens.complete ? '' : '+'}`,
      seconds.toFixed(1),
      title ?? problemId,
    ]);
    return table([['run', 'started (UTC)', 'command', 'status', 'calls', 'tokens', 'seconds', 'problem'], ...rows]);
  });
}

export const runs = command('runs', 'list the runs, oldest first', 'runs', 'runs --limit 10')
  .option('--limit <n>', 'only the latest n', positiveInteger)
  .action(run);
