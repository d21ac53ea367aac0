import { setMaxListeners } from 'node:events';
import type { DriveOptions } from '../../actors/coordinator/drive.ts';
import type { LearnerOptions } from '../../actors/learning/learner.ts';
import { Team, type TeamOptions } from '../../actors/team.ts';
import { UsageError } from '../../errors.ts';
import { Home } from '../../events/home.ts';
import { Role } from '../../events/schemas/common.ts';
import type { RunState } from '../../projections/run/state.ts';
import { withNats } from '../bus-options.ts';
import { homePath } from '../command.ts';
import { notice } from '../output.ts';
import type { TeamFlags } from './options.ts';
import { showProgress } from './progress.ts';

async function modelsFor(
  flags: TeamFlags,
  roles: readonly Role[],
): Promise<Pick<TeamOptions, 'model'> & Pick<LearnerOptions, 'embedder'>> {
  const { openModels } = await import('../../model/open.ts');
  return openModels({ flags, env: process.env, home: homePath(flags) }, roles, flags.maxCost !== undefined);
}

export interface Session {
  team: Team;
  /** Aborted by Ctrl-C or SIGTERM. */
  signal: AbortSignal;
  /** Does one run, with its progress shown, within the user's limits. */
  watch: (work: (options: DriveOptions) => Promise<RunState>) => Promise<RunState>;
}

/** Sets the actors to work for as long as `use` takes. The first Ctrl-C stops them so that they can resume. */
export async function withSession<Result>(
  flags: TeamFlags,
  { usesModel = true, learning }: { usesModel?: boolean; learning?: LearnerOptions },
  use: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { policy, networks, nats, actors: roles = Role.options } = flags;
  if (!nats && roles.length < Role.options.length)
    throw new UsageError('--actors leaves roles to other hosts, so it needs --nats.');
  const { model, embedder } = usesModel ? await modelsFor(flags, roles) : {};
  const options = { home: new Home(homePath(flags)), model, learning: { policy, networks, embedder, ...learning } };
  if (!nats) return withTeam(await Team.open(options), flags, use);
  return withNats(nats, async (bus) => withTeam(await Team.open({ ...options, bus, roles }), flags, use));
}

async function withTeam<Result>(
  team: Team,
  flags: TeamFlags,
  use: (session: Session) => Promise<Result>,
): Promise<Result> {
  const interruption = new AbortController();
  const { signal } = interruption;
  setMaxListeners(0, signal);
  const interrupt = (): void => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const watch: Session['watch'] = async (work) => {
    const { close, ...observer } = await showProgress(team, flags);
    const state = await work({ ...observer, budget: flags, signal }).finally(close);
    if (flags.nats && !state.finished) notice('note: Resume with the same --nats, where late replies are kept.');
    return state;
  };
  try {
    return await use({ team, signal, watch });
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    const linger = (): void =>
      notice("note: Finishing calls for other commands' runs. Ctrl-C leaves them to other hosts.");
    const timer = flags.nats ? setTimeout(linger, 5000) : undefined;
    await team.close().finally(() => clearTimeout(timer));
  }
}
