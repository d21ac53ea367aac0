import { Fault } from '../../errors.ts';
import { blobRefOf } from '../../events/blobs.ts';
import type { DataOf, Logged } from '../../events/event.ts';
import type { Projection } from '../../events/follower.ts';
import { digestOf, roleDigests } from '../networks/digest.ts';
import type { ReadBlob } from '../networks/neighbours.ts';
import { learn, type Networks, networksProjection, type Overrides } from '../networks/networks.ts';
import { type RewardTable, tabulated } from './reward-table.ts';

export type Recipe = DataOf<'RefoldNamed'>;

export function overridesOf({ changes, rewards }: Recipe, blob: ReadBlob): Overrides {
  return { settings: changes, reward: rewards && tabulated(JSON.parse(blob(rewards)) as RewardTable) };
}

/** Tells one recipe's derived files from another's, whatever characters its name holds. */
export function recipeKey({ position, changes, rewards, digest }: Recipe): string {
  return `refold-${blobRefOf(JSON.stringify([position, changes, rewards, digest])).slice(-16)}`;
}

function checkDigest(networks: Networks, { name, digest }: Recipe): void {
  if (digestOf(roleDigests(networks)) === digest) return;
  throw new Fault(`This Solvita folds the log into other weights than the one that named "${name}" did.`);
}

/** The networks of a named refold. Later vectors are kept, since they describe the same texts. */
export function refoldProjection(recipe: Recipe): Projection<Networks> {
  let overrides: Overrides | undefined;
  const isIncluded = (event: Logged): boolean => event.seq <= recipe.position || event.type === 'TextEmbedded';
  return {
    ...networksProjection,
    name: `${networksProjection.name}-${recipeKey(recipe)}`,
    apply(networks, event, context) {
      if (event.type === 'RefoldNamed' && event.data.name === recipe.name) checkDigest(networks, recipe);
      if (!isIncluded(event)) return networks;
      return learn(networks, event, (overrides ??= overridesOf(recipe, (ref) => context.blob(ref))));
    },
  };
}
