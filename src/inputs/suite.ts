import { Dice } from './generate/dice.ts';
import { generateAll } from './generate/generate.ts';
import type { GeneratedInput } from './generate/plan.ts';
import { maximalPlans, suitePlans } from './generate/plans.ts';
import type { Spec } from './nodes.ts';

export type { GeneratedInput };

/** Distinct valid inputs, most of which a brute force can finish. It ends only if the spec has few inputs. */
export function suiteInputs(spec: Spec, seed: number): Iterable<GeneratedInput> {
  const dice = Dice.seeded(seed, 'suite');
  return generateAll(spec, suitePlans(spec, dice), dice);
}

/** A handful of the largest inputs, the most telling first. */
export function maximalInputs(spec: Spec, seed: number): Iterable<GeneratedInput> {
  return generateAll(spec, maximalPlans(spec), Dice.seeded(seed, 'maximal'));
}
