import { Dice } from '../generate/dice.ts';
import type { Spec } from '../nodes.ts';
import { aimedAttacks, type Clues } from './aimed.ts';
import type { Attack } from './attack.ts';
import { dictionaryOf } from './dictionary.ts';
import { generalAttacks } from './general.ts';
import { Pool } from './pool.ts';

export type { Attack } from './attack.ts';
export { bucketProbeSource } from './buckets.ts';

export interface AttackOptions extends Clues {
  seed: number;
  samples?: string[];
  timeLimitMs?: number;
  /** The source of the program that gives the answers. */
  reference?: string;
}

/** The attacks that can apply to this spec and this program. */
export function attackInputs(
  spec: Spec,
  { seed, samples = [], timeLimitMs = Infinity, reference = '', ...clues }: AttackOptions,
): Attack[] {
  const pool = new Pool(spec, samples, timeLimitMs);
  const dictionary = dictionaryOf([clues.source, reference], samples);
  // What the source calls for is likeliest, and comes first. But scouts wait for a maximal input to show the full size.
  const aimed = [...aimedAttacks(spec, clues)];
  const recipes = [
    ...aimed.filter(({ route }) => route !== 'stress'),
    ...generalAttacks(spec, pool, dictionary),
    ...aimed.filter(({ route }) => route === 'stress'),
  ];
  return recipes.map(({ inputs, ...about }) => ({
    ...about,
    inputs: pool.watching(inputs(Dice.seeded(seed, about.name), spec)),
  }));
}
