import { type Command, Option } from 'commander';
import type { NatsBus } from '../actors/bus/nats/nats-bus.ts';
import type { Role } from '../events/schemas/common.ts';
import { notice } from './output.ts';
import { roleList } from './role-list.ts';

export interface BusFlags {
  nats?: string;
  actors?: readonly Role[];
}

/** The variable keeps a password off the command line, which other users of a machine can read. */
export function natsOption(): Option {
  return new Option('--nats <url>', 'a NATS server, as nats://host:4222 or tls://user:password@host:4222').env(
    'SOLVITA_NATS',
  );
}

export function withBusOptions(command: Command): Command {
  return command
    .optionsGroup('Other hosts:')
    .addOption(natsOption())
    .option('--actors <roles>', 'the roles to host here, such as planner,oracle or none (default: all)', roleList)
    .optionsGroup('Options:');
}

export async function withNats<Result>(url: string, use: (bus: NatsBus) => Promise<Result>): Promise<Result> {
  const { NatsBus } = await import('../actors/bus/nats/nats-bus.ts');
  const bus = await NatsBus.connect(url, { onNotice: (text) => notice(`note: ${text}`) });
  return use(bus).finally(() => bus.close());
}
