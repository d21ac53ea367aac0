import { Fault, UsageError } from '../../errors.ts';
import type { Role } from '../../events/schemas/common.ts';
import type { Model } from '../../model/model.ts';
import { natsOption, withNats } from '../bus-options.ts';
import { command, type CommonOptions, homePath, positiveInteger } from '../command.ts';
import { type ModelFlags, withModelOptions } from '../model-options.ts';
import { notice, report } from '../output.ts';
import { roleList } from '../role-list.ts';

interface ActorOptions extends CommonOptions, ModelFlags {
  nats: string;
  calls?: number;
}

async function modelFor(roles: Role[], flags: ActorOptions): Promise<Model | undefined> {
  const { loadModelConfig } = await import('../../model/config.ts');
  try {
    const config = loadModelConfig({ flags, env: process.env, home: homePath(flags) }, roles);
    return (await import('../../model/client.ts')).openModel(config);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    notice(`note: ${error.message} This host will judge and serve recorded runs, and leave model calls to others.`);
    return undefined;
  }
}

/** Calls back at the next Ctrl-C or SIGTERM. */
function onStop(stop: () => void): void {
  const handler = (): void => {
    stop();
    process.off('SIGINT', handler).off('SIGTERM', handler);
  };
  process.on('SIGINT', handler).on('SIGTERM', handler);
}

async function run(roles: Role[], options: ActorOptions): Promise<void> {
  if (roles.length === 0) throw new UsageError('Name at least one role to host.');
  const { hostActors, openJudge } = await import('../../actors/host.ts');
  const model = await modelFor(roles, options);
  await withNats(options.nats, async (bus) => {
    const judge = await openJudge();
    void judge.warm();
    const abandoning = new AbortController();
    const abandon = (): void => {
      abandoning.abort();
      void judge.close();
    };
    const stopped = new Promise<void>((resolve) =>
      onStop(() => {
        onStop(abandon);
        resolve();
      }),
    );
    const actors = hostActors(roles, { bus, judge, model, calls: options.calls, signal: abandoning.signal });
    notice(`Serving ${roles.join(', ')} on ${bus.name}.`);

    const fault = await Promise.race([stopped, bus.lost()]);
    if (fault) abandon();
    else notice('Finishing the tasks under way. A second signal gives them back at once.');
    await actors.close();
    await judge.close();
    if (fault) throw fault;
    report(options, { roles, drained: !abandoning.signal.aborted }, () => 'Stopped.');
  });
}

export const actor = command(
  'actor',
  "host roles for other commands' runs, with this machine's judge and model key",
  'actor solver hacker --nats nats://127.0.0.1:4222',
  'actor all --nats nats://127.0.0.1:4222 --calls 8',
)
  .argument('<role...>', 'planner, solver, oracle, hacker, or all', roleList)
  .addOption(natsOption().makeOptionMandatory())
  .option('--calls <n>', 'how many model calls each role makes at once (default: 64)', positiveInteger)
  .action(run);
withModelOptions(actor);
