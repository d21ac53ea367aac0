import { type Plan } from '../generate/plan.ts';
import { maximal } from '../generate/plans.ts';
import type { Int } from '../integers.ts';

/** Prints the bucket counts through which an `unordered_set` grows, one on each line. */
export const bucketProbeSource = `#include <cstdio>
#include <unordered_set>
int main() {
  std::unordered_set<int> keys;
  for (std::size_t last = 0; keys.size() < 1100000; keys.insert(static_cast<int>(keys.size())))
    if (keys.bucket_count() != last) std::printf("%zu\\n", last = keys.bucket_count());
}
`;

interface Flood {
  buckets: number;
  /** Harmless keys that grow the table to its size. */
  fillers: number;
  /** Keys of one bucket. */
  colliders: number;
  steps: number;
}

/** The table sizes that `count` keys spanning `span` can flood, the slowest first. */
function floods(bucketCounts: number[], count: number, span: number): Flood[] {
  const all = bucketCounts.map((buckets, at): Flood => {
    const before = at === 0 ? 0 : bucketCounts[at - 1]!;
    const colliders = Math.min(Math.floor(span / buckets), buckets, count);
    const fillers = Math.max(0, before + 1 - colliders);
    const after = count - before - 1;
    // The keys before the last growth are spread out until it comes. Each one after it walks half of the chain.
    return { buckets, fillers, colliders, steps: after * colliders };
  });
  return all.filter(({ steps }) => steps > 0).sort((a, b) => b.steps - a.steps);
}

/** libstdc++ hashes an integer to itself, so keys that differ by the bucket count share a bucket. */
export function* bucketPlans(bucketCounts: number[]): Iterable<Plan> {
  const keys =
    (rank: number, asSteps: boolean): Plan['valuesOf'] =>
    ({ domain }, count, low, high) => {
      const first = Math.max(Number(low), 0);
      if (domain.kind !== 'integer' || !Number.isSafeInteger(first)) return undefined;
      const span = Math.min(Number(high), 2 ** 52) - first;
      const flood = floods(bucketCounts, count, asSteps ? count * span : span).filter(({ buckets }) => buckets <= span)[
        rank
      ];
      if (!flood) return undefined;
      const { buckets, fillers, colliders } = flood;
      const key = (at: number): Int => {
        if (asSteps) return Math.ceil(Math.max(first, 1) / buckets) * buckets;
        return first + (at < fillers ? at + 1 : (((at - fillers) % colliders) + 1) * buckets);
      };
      return Array.from({ length: count }, (_, at) => key(at));
    };
  for (const rank of [0, 1, 2]) {
    yield maximal('keys of one bucket', { valuesOf: keys(rank, false), share: 'first' });
    if (rank < 2) yield maximal('prefix sums of one bucket', { valuesOf: keys(rank, true), share: 'first' });
  }
}
