import { UsageError } from '../../errors.ts';
import type { Projection } from '../../events/follower.ts';
import { type Networks, projectionUntil } from '../../projections/networks/networks.ts';
import { type Recipe, refoldProjection } from '../../projections/refold/recipe.ts';

export interface NamedNetworks {
  projection: Projection<Networks>;
  /** The last event that the set learned from. */
  position: number;
  /** Absent for a checkpoint, which departs from history in nothing. */
  recipe?: Recipe;
}

/** A checkpoint or a named refold. A refold never takes a name in use, so a checkpoint of the same name is newer. */
export function namedNetworks(live: Networks, name: string): NamedNetworks {
  const position = live.checkpoints.get(name);
  if (position !== undefined) return { projection: projectionUntil(position), position };
  const recipe = live.refolds.get(name);
  if (recipe) return { projection: refoldProjection(recipe), position: recipe.position, recipe };
  const names = [...new Set([...live.checkpoints.keys(), ...live.refolds.keys()])].join(', ');
  throw new UsageError(`No networks are named "${name}". ${names ? `There are: ${names}.` : 'This home has none.'}`);
}
