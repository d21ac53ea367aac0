import { Fault } from '../../errors.ts';
import type { Route } from '../../events/schemas/common.ts';
import type { AttackPlan } from '../../events/schemas/hacker.ts';
import { type Attack, attackInputs, bucketProbeSource } from '../../inputs/attacks/attacks.ts';
import type { GeneratedInput } from '../../inputs/suite.ts';
import { generated } from '../oracle/candidate-inputs.ts';
import { helperLimits, type TestBed } from '../testing/test-bed.ts';
import { runsOfGenerator } from './plan-attacks.ts';

/** An attack, as a supply of inputs. Nothing means that it has ended. */
export interface Weapon extends Pick<Attack, 'name' | 'route' | 'cause' | 'share'> {
  /** Inputs made from the spec satisfy it, and need only the Oracle's validator. */
  isFromSpec: boolean;
  next(): Promise<GeneratedInput | undefined>;
}

export function weaponOf({ inputs, ...about }: Attack): Weapon {
  const iterator = inputs[Symbol.iterator]();
  return { ...about, isFromSpec: true, next: async () => iterator.next().value as GeneratedInput | undefined };
}

async function bucketCountsFor(bed: TestBed, source: string): Promise<number[]> {
  if (!source.includes('unordered_')) return [];
  const probe = await bed.tools.judge.compile({ language: 'cpp17', text: bucketProbeSource });
  if (!probe.ok) throw new Fault(`The compiler refuses the probe for hash table sizes:\n${probe.log}`);
  const { stdout } = await bed.tools.judge.run(probe.program, { input: '', limits: helperLimits });
  return stdout.trim().split(/\s+/).map(Number);
}

function oraclesGenerator(bed: TestBed, size: GeneratedInput['size']): Weapon {
  // The suite took the low seeds.
  let seed = 10_000;
  return {
    name: `generated-${size}`,
    route: size === 'max' ? 'stress' : 'semantic',
    cause: `It fails on a random ${size} input.`,
    isFromSpec: false,
    // A run that fails counts as an invalid input.
    next: async () => (await generated(bed, size, seed++, 1))[0] ?? { text: '', size, label: 'a failed run' },
  };
}

export async function modelFreeWeapons(bed: TestBed, source: string, seed: number): Promise<Weapon[]> {
  const samples = bed.problem.samples.map(({ input }) => input);
  const reference = bed.ground.reference && (await bed.tools.blobs.get(bed.ground.reference.code.text));
  const attacks = bed.spec
    ? attackInputs(bed.spec, {
        source,
        seed,
        samples,
        reference,
        timeLimitMs: bed.limits.timeMs,
        bucketCounts: await bucketCountsFor(bed, source),
      })
    : [];
  const sizes = bed.ground.generator ? (['tiny', 'small', 'max'] as const) : [];
  return [...attacks.map(weaponOf), ...sizes.map((size) => oraclesGenerator(bed, size))];
}

/** The analyst's attacks on one route, or nothing if its generator does not compile. */
export async function analystsWeapons(
  bed: TestBed,
  plan: AttackPlan,
  route: Route,
  seed: number,
): Promise<Weapon[] | undefined> {
  const hashes = plan.hashes.map(({ base, modulus }) => ({ base: BigInt(base), modulus: BigInt(modulus) }));
  const wantsCollisions = route === 'antihash' && hashes.length > 0;
  const attacks =
    bed.spec && wantsCollisions ? attackInputs(bed.spec, { source: '', seed, hashes: [hashes], bucketCounts: [] }) : [];
  const collisions = attacks.filter((attack) => attack.route === route).map(weaponOf);

  const written = plan.generators.find((generator) => generator.route === route);
  if (!written) return collisions;
  const compiled = await bed.compile(written.code, 'jury');
  if (!compiled.ok) return collisions.length > 0 ? collisions : undefined;

  const size = route === 'semantic' ? 'small' : 'max';
  let runs = 0;
  const next = async (): Promise<GeneratedInput | undefined> => {
    if (runs === runsOfGenerator[route]) return undefined;
    const text = (await bed.generate(compiled.program, [String(++runs)])) ?? '';
    return { text, size, label: `the analyst's ${route} case` };
  };
  return [...collisions, { name: `analyst-${route}`, route, cause: written.cause, isFromSpec: false, next }];
}
