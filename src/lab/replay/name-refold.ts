import { isDeepStrictEqual } from 'node:util';
import { UsageError } from '../../errors.ts';
import { Follower } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import { type Networks, networksProjection } from '../../projections/networks/networks.ts';
import type { Recipe } from '../../projections/refold/recipe.ts';

/** Runs refer to a set by its name, so a name never comes to mean other weights. */
function isFree({ checkpoints, refolds }: Networks, { name, digest, changes }: Recipe): boolean {
  const known = refolds.get(name);
  const isSame = known?.digest === digest && isDeepStrictEqual(known.changes, changes);
  if (!checkpoints.has(name) && (!known || isSame)) return !known;
  throw new UsageError(`Other networks are already named "${name}". Choose another name.`);
}

export function checkName(name: string): void {
  if (/^\p{L}[\p{L}\p{N}._=+-]{0,63}$/u.test(name) && name !== 'untrained') return;
  throw new UsageError(
    `"${name}" cannot name networks. A name is a letter and up to 63 more letters, digits and . _ = + -, and is not "untrained".`,
  );
}

export async function nameRefold(home: Home, recipe: Recipe): Promise<void> {
  const follower = new Follower(home, networksProjection);
  follower.catchUp();
  await home.log.append(() => (isFree(follower.catchUp(), recipe) ? [{ type: 'RefoldNamed', data: recipe }] : []));
}
