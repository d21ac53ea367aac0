import { namedNetworks } from '../../actors/learning/named-networks.ts';
import { UsageError } from '../../errors.ts';
import type { Logged } from '../../events/event.ts';
import { Follower } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import { type Filter, start } from '../../events/log.ts';
import { type Networks, networksProjection } from '../../projections/networks/networks.ts';

/** The home's own networks, and the last event that they have seen. */
export async function liveNetworks(home: Home): Promise<{ live: Networks; end: number }> {
  const follower = new Follower(home, networksProjection);
  const live = follower.catchUp();
  await follower.save();
  return { live, end: follower.cursor.seq };
}

/** `until` is a position, or a name that stands for one. */
export function positionOf(until: number | string | undefined, live: Networks, end: number): number {
  if (typeof until === 'string') return namedNetworks(live, until).position;
  if (until !== undefined && !(Number.isSafeInteger(until) && until >= 0))
    throw new UsageError(`${until} is not a position in the log.`);
  return Math.min(until ?? end, end);
}

export function readUntil(home: Home, position: number, wants: Filter, visit: (event: Logged) => void): void {
  home.log.read(
    start,
    (event) => {
      if (event.seq <= position) visit(event);
      return event.seq < position;
    },
    wants,
  );
}
