// The attacks on one algorithm each, for a program whose source shows signs of it.
import type { Spec } from '../nodes.ts';
import { collisionPlans, targetsOf, thueMorsePlans } from './anti-hash.ts';
import { asPlanned, type Recipe, scouted } from './attack.ts';
import { bucketPlans } from './buckets.ts';
import { ceilingOf, hasWideNumbers } from './ceilings.ts';
import type { Hash } from './collisions.ts';
import { bareCode, hashesIn, moduliIn, wrapsAround } from './constants.ts';
import { mismatchPlans } from './mismatches.ts';
import { falsePrimePlans } from './primes.ts';
import { quicksortPlans } from './quicksort.ts';
import { isWeightedGraph, relaxationPlans } from './relaxations.ts';
import { incrementsIn, rhoPlans } from './rho.ts';

export interface Clues {
  /** The program under attack. */
  source: string;
  /** Hashes known to be in it. Those of one inner list must collide at once. */
  hashes?: Hash[][];
  /** What `bucketProbeSource` prints with the compiler in use. */
  bucketCounts: number[];
}

export function* aimedAttacks(spec: Spec, { source, hashes = [], bucketCounts }: Clues): Iterable<Recipe> {
  const code = bareCode(source);
  yield* againstSpeed(spec, code, bucketCounts);
  yield* againstPrimes(spec, code);
  yield* againstHashes(spec, code, hashes);
}

function* againstSpeed(spec: Spec, code: string, bucketCounts: number[]): Iterable<Recipe> {
  if (isWeightedGraph(spec) && /queue|heap|deque|set</i.test(code))
    yield {
      name: 'repeated relaxations',
      route: 'stress',
      cause: 'The search for shortest paths expands the same vertices again and again.',
      inputs: scouted((dice) => relaxationPlans(spec, dice)),
    };
  if (!hasManyNumbers(spec)) return;
  if (mayHoldQuicksort(code))
    yield {
      name: 'quicksort killer',
      route: 'stress',
      cause: 'A quicksort with a fixed pivot takes quadratic time on this order.',
      inputs: scouted(quicksortPlans),
    };
  if (/unordered_(multi)?(map|set)/.test(code) && bucketCounts.length > 0)
    yield {
      name: 'unordered_map collisions',
      route: 'antihash',
      cause: 'The keys fall into one bucket of an unordered_map or unordered_set, so each look-up takes linear time.',
      inputs: asPlanned(() => bucketPlans(bucketCounts)),
    };
}

function* againstPrimes(spec: Spec, code: string): Iterable<Recipe> {
  if (!hasWideNumbers(spec)) return;
  if (/prime|miller|rabin|fermat|witness|factor[^i]|factori[sz]/i.test(code))
    yield {
      name: 'false primes',
      route: 'semantic',
      cause: 'A composite number passes the test for primes, or a power of a prime is not split.',
      inputs: asPlanned(falsePrimePlans),
    };
  const increments = incrementsIn(code);
  if (increments.length > 0)
    yield {
      name: 'twin cycles',
      route: 'antihash',
      cause: "Pollard's rho with a fixed polynomial closes its cycle modulo both factors at once.",
      inputs: asPlanned(() => rhoPlans(spec, increments)),
    };
}

function* againstHashes(spec: Spec, code: string, known: Hash[][]): Iterable<Recipe> {
  const targets = targetsOf(spec);
  if (!targets) return;
  const route = 'antihash';
  const isPlausible = (set: Hash[]): boolean =>
    set.length > 0 && set.every(({ modulus }) => modulus > 1n && modulus <= 2n ** 128n);
  const sets = [...known.filter(isPlausible), ...hashesIn(code)];
  if (sets.length > 0)
    yield {
      name: 'hash collision',
      route,
      cause: 'Two different strings have the same polynomial hash, because its base and modulus are fixed.',
      inputs: asPlanned((dice) => collisionPlans(targets, sets, dice)),
    };
  if (targets.longest >= 128 && (wrapsAround(code) || /\w\*\w+\+/.test(code)))
    yield {
      name: 'Thue–Morse',
      route,
      cause:
        'A polynomial hash modulo 2^32 or 2^64 gives a Thue–Morse string and its complement the same value, whatever the base.',
      inputs: asPlanned((dice) => thueMorsePlans(targets, dice)),
    };
  if (targets.fields[0]!.domain.kind === 'letter' && /ntt|convol|fft|dft/i.test(code))
    yield {
      name: 'wrapped mismatches',
      route,
      cause: 'The mismatches of two strings add up to a multiple of the modulus, so a convolution sees a match.',
      inputs: asPlanned((dice) => mismatchPlans(targets, moduliIn(code), dice)),
    };
}

function hasManyNumbers(spec: Spec): boolean {
  const amounts = [
    ...spec.repeats.map(({ count }) => count),
    ...spec.fields.flatMap(({ length }) => length?.high ?? []),
  ];
  return (
    amounts.some((amount) => ceilingOf(spec, amount) >= 5000) &&
    spec.fields.some(({ domain, role }) => domain.kind === 'integer' && !role)
  );
}

/** By its names, or by the scan of a partition: `while (a[i] < p) i++`, or `if (a[j] < p) swap(…)`. */
function mayHoldQuicksort(code: string): boolean {
  return (
    /pivot|partition|quick|q_?sort|kth/i.test(code) ||
    /while\([^;{}]{0,40}\w\[[^\]]{1,9}\][<>][^;{}]{1,30}\)\{?\s*(\+\+|--|\w+(\+\+|--))|\w\][<>]=?\w+\)\{?\s*(std::)?swap/.test(
      code,
    )
  );
}
