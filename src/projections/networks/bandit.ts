import type { ItemKind } from '../../events/schemas/choices.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';

interface Tally {
  uses: number;
  rewardSum: number;
}

export interface Item extends Tally {
  id: string;
  kind: ItemKind;
  text: string;
  tags: string[];
  bias: number;
  weights: Map<string, number>;
  retired: boolean;
  /** For an item born from failures: how many taught it, what the first showed, and its terms. */
  born?: { failures: number; finding: string; terms: string[] };
}

/** One role's bandit. */
export interface Store {
  items: Map<string, Item>;
  totals: Record<ItemKind, Tally>;
}

/** What a reward does to one item, as fixed when the item was chosen. */
export interface ItemGradient {
  store: Store;
  item: Item;
  features: string[];
  prediction: number;
  biasStep: number;
  featureStep: number;
}

export function emptyStore(): Store {
  const tally = (): Tally => ({ uses: 0, rewardSum: 0 });
  return { items: new Map(), totals: { advice: tally(), family: tally(), route: tally() } };
}

export function newItem({ id, kind, text, tags }: Pick<Item, 'id' | 'kind' | 'text' | 'tags'>): Item {
  return { id, kind, text, tags, bias: 0, weights: new Map(), uses: 0, rewardSum: 0, retired: false };
}

export function meanReward({ uses, rewardSum }: Tally): number {
  return uses === 0 ? 0 : rewardSum / uses;
}

function learnedScore(item: Item, features: readonly string[]): number {
  let score = item.bias;
  for (const feature of features) score += item.weights.get(feature) ?? 0;
  return score;
}

export function scoreItem(
  item: Item,
  { features, tags }: { features: readonly string[]; tags: readonly string[] },
  settings: LearningSettings,
): number {
  return learnedScore(item, features) + (item.tags.some((tag) => tags.includes(tag)) ? settings.tagBonus : 0);
}

export function itemGradient(store: Store, item: Item, features: string[], settings: LearningSettings): ItemGradient {
  const { alpha, firstStep, centred } = settings;
  const biasStep = Math.max(alpha, firstStep / (1 + firstStep * item.uses));
  // Steps that add up to more than 1 would overshoot the reward, and past 2 diverge.
  const damping = Math.max(1, biasStep + alpha * features.length);
  const prediction = (centred ? meanReward(store.totals[item.kind]) : 0) + learnedScore(item, features);
  return { store, item, features, prediction, biasStep: biasStep / damping, featureStep: alpha / damping };
}

function deservesRetirement(store: Store, item: Item, settings: LearningSettings): boolean {
  const mean = meanReward(item);
  if (item.kind === 'route' || item.uses < settings.retireAfter || mean >= settings.retireBelow) return false;
  // Equal means must not differ by the rounding of their sums.
  if (settings.retireOnlyBelowRoleMean && mean > meanReward(store.totals[item.kind]) - 1e-9) return false;
  if (item.kind !== 'family') return true;
  return [...store.items.values()].some((other) => other !== item && other.kind === 'family' && !other.retired);
}

/** Moves an item from having earned `before` to having earned `after`; `undefined` is no reward at all. */
export function creditItem(
  { store, item, features, prediction, biasStep, featureStep }: ItemGradient,
  before: number | undefined,
  after: number | undefined,
  settings: LearningSettings,
): void {
  const error = (after ?? prediction) - (before ?? prediction);
  item.bias += biasStep * error;
  for (const feature of features) item.weights.set(feature, (item.weights.get(feature) ?? 0) + featureStep * error);
  for (const tally of [item, store.totals[item.kind]]) {
    tally.uses += Number(after !== undefined) - Number(before !== undefined);
    tally.rewardSum += (after ?? 0) - (before ?? 0);
  }
  // Only a correction can bring a retired item back.
  if (!item.retired || before !== undefined) item.retired = deservesRetirement(store, item, settings);
}
