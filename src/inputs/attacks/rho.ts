// Pollard's rho splits p·q when x → x² + c closes its cycle modulo one of them before the other. If both cycles have
// one length, and every start reaches them within that many steps, it never does, from whatever start it tries again.
import type { Plan } from '../generate/plan.ts';
import type { Spec } from '../nodes.ts';
import { holding, widestOf } from './primes.ts';

/** The search takes about a second up to here. */
const largestPrime = 2 ** 19;

/** The c of each x·x + c, where the code also takes a gcd. A c that is a variable most often starts at 1. */
export function incrementsIn(code: string): number[] {
  if (!/gcd/i.test(code)) return [];
  const squares = [...code.matchAll(/\b(\w+)\)?[*,]\1\b[^;+\n]{0,12}\+(\d{1,4})\b/g)];
  const increments = squares.map(([, , increment]) => Number(increment));
  return [...new Set(increments.length === 0 && /rho|pollard/i.test(code) ? [1] : increments)].slice(0, 2);
}

/** The length of the cycle from 1, and how many starts in a row reach it within that many steps. */
function trapOf(prime: number, increment: number, depths: Int32Array): { length: number; starts: number } {
  const [unseen, onPath] = [0, -1];
  const visited: number[] = [];
  let [length, starts] = [0, 0];
  for (; starts < prime; starts++) {
    const first = visited.length;
    let x = (starts + 1) % prime;
    for (; depths[x] === unseen; x -= Math.floor(x / prime) * prime) {
      depths[x] = onPath;
      visited.push(x);
      x = x * x + increment;
    }
    const closesCycle = depths[x] === onPath;
    if (closesCycle && starts > 0) break;
    if (closesCycle) length = visited.length - visited.indexOf(x);
    // A depth is 1 on the cycle, and one more for each step before it.
    const depth = closesCycle ? 1 - length : depths[x]!;
    if (depth + visited.length - first > length + 1) break;
    for (let at = first; at < visited.length; at++) depths[visited[at]!] = Math.max(1, depth + visited.length - at);
  }
  for (const x of visited) depths[x] = unseen;
  return { length, starts };
}

/** Products of two primes, each wasting at least twice as many steps as the last. */
function* twins(increment: number, largest: number): Iterable<number> {
  const isComposite = new Uint8Array(largest + 1);
  const depths = new Int32Array(largest);
  const bestByLength = new Map<number, { prime: number; starts: number }>();
  let wasted = 0;
  for (let prime = 2; prime <= largest; prime++) {
    if (isComposite[prime]) continue;
    for (let multiple = prime * prime; multiple <= largest; multiple += prime) isComposite[multiple] = 1;
    const { length, starts } = trapOf(prime, increment, depths);
    const twin = bestByLength.get(length);
    if (starts > (twin?.starts ?? 0)) bestByLength.set(length, { prime, starts });
    const steps = length * Math.min(starts, twin?.starts ?? 0);
    if (steps <= 2 * wasted) continue;
    wasted = steps;
    yield prime * twin!.prime;
  }
}

export function* rhoPlans(spec: Spec, increments: number[]): Iterable<Plan> {
  const largest = Math.min(largestPrime, Math.floor(Math.sqrt(widestOf(spec))));
  for (const increment of increments)
    for (const product of twins(increment, largest))
      yield { ...holding(spec, `twin cycles of x² + ${increment}`, product), cases: [100, 100], lengths: [100, 100] };
}
