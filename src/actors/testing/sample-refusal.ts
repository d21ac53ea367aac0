import type { Spec } from '../../inputs/spec.ts';
import { tidyInput, validate } from '../../inputs/validate.ts';
import type { Sample } from '../../problems/problem.ts';

/** A spec must accept every sample. Says which one it does not, and why. */
export function sampleRefusal(spec: Spec, samples: Sample[]): string | undefined {
  for (const [index, { input }] of samples.entries()) {
    const reason = validate(spec, tidyInput(input));
    if (reason !== undefined) return `The input spec rejects sample ${index + 1}: ${reason}`;
  }
  return undefined;
}
