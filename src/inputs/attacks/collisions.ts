// Two strings collide where their letters' differences, weighted by the powers of the base, sum to zero.
// So a collision is given as those differences.
import { compare } from '../integers.ts';
import { reduceLattice } from './lattice.ts';

export interface Hash {
  base: bigint;
  modulus: bigint;
}

/** The weight of each position of a string of that length. */
export type Weighting = (hash: Hash, length: number) => bigint[];

export const powers: Weighting = ({ base, modulus }, length) => {
  const weights = [1n % modulus];
  while (weights.length < length) weights.push((((weights.at(-1)! * base) % modulus) + modulus) % modulus);
  return weights;
};

/** For the first half of a string that is compared with its own reverse. */
export const mirrored: Weighting = (hash, length) => {
  const weights = powers(hash, 2 * length);
  return weights.slice(0, length).map((weight, at) => (weight - weights.at(-1 - at)! + hash.modulus) % hash.modulus);
};

const maxDimension = 72;
const bitsOf = (hashes: Hash[]): number => hashes.reduce((bits, { modulus }) => bits + modulus.toString(2).length, 0);

/** Differences of at most `spread` that all the hashes miss, no longer than `longest`. */
export function findCollision(
  hashes: Hash[],
  spread: number,
  longest: number,
  weighting = powers,
): number[] | undefined {
  const direct = byLattice(hashes, spread, longest, weighting);
  if (direct) return direct;
  const [first, ...others] = hashes;
  if (!first || others.length === 0) return first && byPairing(first, longest, weighting);
  if (weighting !== powers) return undefined;
  // The two strings that fool one hash serve as the two letters with which to fool the others.
  const block = findCollision([first], spread, longest);
  if (!block) return undefined;
  const raised = others.map((hash) => ({ ...hash, base: powers(hash, block.length + 1).at(-1)! }));
  const outer = findCollision(raised, 1, Math.floor(longest / block.length));
  return outer?.flatMap((sign) => block.map((difference) => sign * difference + 0));
}

function byLattice(hashes: Hash[], spread: number, longest: number, weighting: Weighting): number[] | undefined {
  // Below this length a collision is unlikely to exist.
  const shortest = Math.ceil(bitsOf(hashes) / Math.log2(2 * spread + 1));
  const last = Math.min(longest, maxDimension);
  if (shortest > (spread > 1 ? 56 : 26)) return undefined;
  for (let length = Math.min(last, shortest + 1); length > 0; length = Math.min(last, length + 1 + (length >> 2))) {
    const found = shortVector(hashes, length, spread, weighting);
    if (found || length === last) return found;
  }
  return undefined;
}

/** Each row is a position with its weights, or a modulus. The weights are scaled up, so short rows have none left. */
function shortVector(hashes: Hash[], length: number, spread: number, weighting: Weighting): number[] | undefined {
  const scale = 1n << 16n;
  const weights = hashes.map((hash) => weighting(hash, length));
  const rows = Array.from({ length: length + hashes.length }, (_, row) => [
    ...Array.from({ length }, (_, at) => BigInt(at === row)),
    ...hashes.map(
      ({ modulus }, at) => scale * (row < length ? weights[at]![row]! : row - length === at ? modulus : 0n),
    ),
  ]);
  reduceLattice(rows);
  const fits = (row: bigint[]): boolean =>
    row.every((value, at) => (at < length ? value >= -spread && value <= spread : value === 0n));
  return rows.find(fits)?.slice(0, length).map(Number);
}

/** Subtracts neighbours among the sorted weights, level by level, until one is zero. Long, but needs only two letters. */
function byPairing(hash: Hash, longest: number, weighting: Weighting): number[] | undefined {
  interface Sum {
    value: bigint;
    terms: number | [plus: Sum, minus: Sum];
  }
  for (let length = 128; length <= Math.min(longest, 2 ** 15); length *= 2) {
    let sums = weighting(hash, length).map((value, at): Sum => ({ value, terms: at }));
    while (sums.sort((a, b) => compare(a.value, b.value))[0]!.value !== 0n && sums.length > 1) {
      const sorted = sums;
      sums = Array.from({ length: sorted.length / 2 }, (_, at): Sum => {
        const [minus, plus] = [sorted[2 * at]!, sorted[2 * at + 1]!];
        return { value: plus.value - minus.value, terms: [plus, minus] };
      });
    }
    if (sums[0]!.value !== 0n) continue;
    const differences = Array.from({ length }, () => 0);
    const assign = ({ terms }: Sum, sign: number): void => {
      if (typeof terms === 'number') differences[terms] = sign;
      else terms.forEach((term, side) => assign(term, side === 0 ? sign : -sign));
    };
    assign(sums[0]!, 1);
    return differences;
  }
  return undefined;
}

/** A Thue–Morse string less its complement: with any odd base, 2^7 letters collide modulo 2^32 and 2^10 modulo 2^64. */
export function thueMorse(order: number): number[] {
  let signs = [1];
  while (signs.length < 2 ** order) signs = [...signs, ...signs.map((sign) => -sign)];
  return signs;
}
