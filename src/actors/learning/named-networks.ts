import { UsageError } from '../../errors.ts';
import type { Projection } from '../../events/follower.ts';
import { type Networks, projectionUntil } from '../../projections/networks/networks.ts';

/** How to fold a named set of networks, and the last event that it learned from. */
export function namedNetworks(live: Networks, name: string): { projection: Projection<Networks>; position: number } {
  const position = live.checkpoints.get(name);
  if (position !== undefined) return { projection: projectionUntil(position), position };
  const names = [...live.checkpoints.keys()].join(', ');
  throw new UsageError(`No networks are named "${name}". ${names ? `There are: ${names}.` : 'This home has none.'}`);
}
