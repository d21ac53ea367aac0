import { Learner, type LearnerOptions } from '../../actors/learning/learner.ts';
import { namedNetworks } from '../../actors/learning/named-networks.ts';
import { UsageError } from '../../errors.ts';
import type { DataOf } from '../../events/event.ts';
import { project } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import { digestOf, roleDigests } from '../../projections/networks/digest.ts';
import type { Networks } from '../../projections/networks/networks.ts';

type Started = DataOf<'BatchStarted'>;
type Identity = Pick<Started, 'batch' | 'kind' | 'settings'>;
type Frozen = NonNullable<Started['frozen']>;

/** The networks that a batch chooses with. One that does not learn has a checkpoint of its own, unless it is given one. */
export function learningOf({ batch, kind, settings }: Identity): LearnerOptions {
  const { policy, reward, trained, networks = kind === 'train' ? undefined : `${kind}-${batch}` } = settings;
  return { policy, reward, trained, networks };
}

async function described(home: Home, live: Networks, networks: string): Promise<Frozen> {
  const { projection, position } = namedNetworks(live, networks);
  return { networks, position, digest: digestOf(roleDigests(await project(home, projection))) };
}

/** Pins the networks, so that what the home learns meanwhile, or before a resumption, changes nothing. */
export async function freeze(home: Home, start: Identity): Promise<Frozen | undefined> {
  const { networks, ...learning } = learningOf(start);
  if (start.kind === 'train' || start.settings.loop.singlePass || networks === undefined) return undefined;
  const learner = await Learner.open(home, learning);
  if (start.settings.networks === undefined) await learner.checkpoint(networks);
  await learner.close();
  return described(home, learner.networks(), networks);
}

/** A checkpoint's name can move. That does no harm while it names the same weights. */
export async function assertFrozen(home: Home, live: Networks, { networks, position, digest }: Frozen): Promise<void> {
  if (namedNetworks(live, networks).position === position) return;
  if ((await described(home, live, networks)).digest !== digest)
    throw new UsageError(`The name "${networks}" has moved to other weights since the batch started.`);
}
