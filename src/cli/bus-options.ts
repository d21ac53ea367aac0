import { type Command, InvalidArgumentError, Option } from 'commander';
import type { NatsBus } from '../actors/bus/nats/nats-bus.ts';
import type { Role } from '../events/schemas/common.ts';
import { notice } from './output.ts';

export interface BusFlags {
  nats?: string;
  actors?: readonly Role[];
}

// Listed here, since the schema would load zod at start-up.
const roles: Role[] = ['planner', 'solver', 'oracle', 'hacker'];

/** Adds the roles in a list such as `solver,hacker` to the earlier ones. */
export function roleList(text: string, earlier: readonly Role[] = []): Role[] {
  const names = text.toLowerCase().match(/[^\s,]+/g) ?? [''];
  if (names.some((name) => ![...roles, 'all', 'none'].includes(name)))
    throw new InvalidArgumentError(`Expected roles (${roles.join(', ')}), all or none.`);
  return roles.filter((role) => earlier.includes(role) || names.includes(role) || names.includes('all'));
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
