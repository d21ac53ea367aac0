import { Dice } from '../generate/dice.ts';
import { generate, generateAll, type Maker, scout } from '../generate/generate.ts';
import type { GeneratedInput, Plan } from '../generate/plan.ts';
import { hasGraph } from '../generate/plans.ts';
import type { Spec } from '../nodes.ts';
import { collisionPlans, pairPlans, palindromePlans, type Targets, targetsOf } from './anti-hash.ts';
import { bucketPlans } from './buckets.ts';
import { ceilingOf } from './ceilings.ts';
import { type Hash, thueMorse } from './collisions.ts';
import { bareCode, hashesIn, wrapsAround } from './constants.ts';
import { exhaustiveInputs } from './exhaustive.ts';
import { mutants } from './mutation.ts';
import {
  boundaryPlans,
  fullSizePlans,
  leftoverPlans,
  mazePlans,
  overflowPlans,
  randomPlans,
  shapePlans,
  stressPlans,
} from './plans.ts';
import { quicksortPlans } from './quicksort.ts';
import { isWeightedGraph, relaxationPlans } from './relaxations.ts';
import { structureAttacks } from './structures.ts';
import { climbingPlans, variedPlans } from './styles.ts';

export { bucketProbeSource } from './buckets.ts';

export interface Attack {
  name: string;
  route: 'semantic' | 'stress' | 'antihash';
  /** The likely cause of a failure on one of these inputs. */
  cause: string;
  /** Made one by one as they are asked for. They can be gone through once. */
  inputs: Iterable<GeneratedInput>;
}

export interface AttackOptions {
  /** The program under attack. */
  source: string;
  seed: number;
  samples?: string[];
  /** The source of the program that gives the answers. */
  reference?: string;
  /** Hashes known to be in it. Those of one inner list must collide at once. */
  hashes?: Hash[][];
  /** What `bucketProbeSource` prints with the compiler in use. */
  bucketCounts: number[];
}

/** The attacks that can apply to this spec and this program. */
export function attackInputs(
  spec: Spec,
  { source, seed, samples = [], reference = '', hashes = [], bucketCounts }: AttackOptions,
): Attack[] {
  const attacks: Attack[] = [];
  const add = (
    name: string,
    route: Attack['route'],
    plans: (dice: Dice) => Iterable<Plan>,
    cause: string,
    make: Maker = route === 'semantic' ? generate : scout,
  ): void => {
    const dice = Dice.seeded(seed, name);
    attacks.push({ name, route, cause, inputs: generateAll(spec, plans(dice), dice, make) });
  };
  const code = bareCode(source);
  const amounts = [
    ...spec.repeats.map(({ count }) => count),
    ...spec.fields.flatMap(({ length }) => length?.high ?? []),
  ];
  const hasManyNumbers =
    amounts.some((amount) => ceilingOf(spec, amount) >= 5000) &&
    spec.fields.some(({ domain, role }) => domain.kind === 'integer' && !role);

  add('boundary', 'semantic', boundaryPlans, 'A value or a length at the edge of its range is mishandled.');
  attacks.push({
    name: 'exhaustive',
    route: 'semantic',
    cause: 'The logic misses a small case.',
    inputs: exhaustiveInputs(spec),
  });
  add('random', 'semantic', randomPlans, 'The logic is wrong on an ordinary input.');
  add('varied', 'semantic', (dice) => variedPlans(spec, dice), 'The logic misses a special case.');
  attacks.push({
    name: 'mutation',
    route: 'semantic',
    cause: 'The logic misses a rare case.',
    inputs: mutants(spec, samples, [source, reference], Dice.seeded(seed, 'mutation')),
  });
  add('overflow', 'semantic', overflowPlans, 'A value outgrows its type, or an "infinity" is too small.');
  if (spec.fields.some(({ columns }) => columns))
    add('mazes', 'semantic', mazePlans, 'A long or winding route through the grid is mishandled.');
  if (spec.cases)
    add(
      'leftover state',
      'semantic',
      leftoverPlans,
      'State is left over from an earlier test case, or all of it is cleared for each.',
    );
  add(
    'maximal',
    'stress',
    () => fullSizePlans(spec),
    'At the largest size the program is too slow, or an array is too small.',
    generate,
  );
  add(
    'worst case',
    'stress',
    function* (dice) {
      yield* stressPlans(spec);
      yield* climbingPlans(spec, dice);
    },
    'A large input with a pattern, such as sorted or equal values, is mishandled or too slow.',
  );
  for (const { name, plans, cause } of structureAttacks(spec)) add(name, 'stress', plans, cause);
  if (hasGraph(spec))
    add(
      'degenerate graphs',
      'stress',
      shapePlans,
      'A path, a star or another extreme shape is mishandled or too slow.',
    );
  if (isWeightedGraph(spec) && /queue|heap|deque|set</i.test(code))
    add(
      'repeated relaxations',
      'stress',
      (dice) => relaxationPlans(spec, dice),
      'The search for shortest paths expands the same vertices again and again.',
    );
  if (hasManyNumbers && mayHoldQuicksort(code))
    add(
      'quicksort killer',
      'stress',
      quicksortPlans,
      'A quicksort with a fixed pivot takes quadratic time on this order.',
    );
  if (hasManyNumbers && /unordered_(multi)?(map|set)/.test(code) && bucketCounts.length > 0)
    add(
      'unordered_map collisions',
      'antihash',
      () => bucketPlans(bucketCounts),
      'The keys fall into one bucket of an unordered_map or unordered_set, so each look-up takes linear time.',
      generate,
    );

  const targets = targetsOf(spec);
  if (!targets) return attacks;
  const isPlausible = (set: Hash[]): boolean =>
    set.length > 0 && set.every(({ modulus }) => modulus > 1n && modulus <= 2n ** 128n);
  const sets = [...hashes.filter(isPlausible), ...hashesIn(code)];
  if (sets.length > 0)
    add(
      'hash collision',
      'antihash',
      (dice) => collisionPlans(targets, sets, dice),
      'Two different strings have the same polynomial hash, because its base and modulus are fixed.',
    );
  if (targets.longest >= 128 && (wrapsAround(code) || /\w\*\w+\+/.test(code)))
    add(
      'Thue–Morse',
      'antihash',
      (dice) => thueMorsePlans(targets, dice),
      'A polynomial hash modulo 2^32 or 2^64 gives a Thue–Morse string and its complement the same value, whatever the base.',
    );
  return attacks;
}

function* thueMorsePlans(targets: Targets, dice: Dice): Iterable<Plan> {
  const order = Math.min(10, Math.floor(Math.log2(targets.longest)));
  const label = 'Thue–Morse';
  yield* pairPlans(targets, thueMorse(order), label, dice);
  if (2 ** (order + 1) <= targets.longest) yield* palindromePlans(targets, thueMorse(order), label, dice);
  if (order > 7) yield* pairPlans(targets, thueMorse(7), label, dice);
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
