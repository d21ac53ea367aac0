import type { Batch, Slot } from './batches.ts';
import { easiestFirst, grouped, largestFirst, ratingBandOf } from './report.ts';
import { gradedOf, passes, passesChecked, type ProblemResult, problemResultOf } from './results.ts';
import { type PairedTest, pairedTest } from './statistics.ts';
import { type BatchSummary, summaryOf } from './summary.ts';

export interface Pair {
  first: ProblemResult;
  second: ProblemResult;
}

/** Two batches on the problems that both have scored. Differences are the second minus the first. */
export interface Comparison {
  first: BatchSummary;
  second: BatchSummary;
  /** The settings in which they differ. */
  changes: { setting: string; first: string; second: string }[];
  strict: PairedTest;
  /** Under each run's own Oracle. */
  checked: PairedTest;
  byTag: (PairedTest & { name: string })[];
  byRating: (PairedTest & { name: string })[];
  /** Scored in one batch only. */
  unpaired: { first: string[]; second: string[] };
  /** Paired, though their tests, limits or checker differ between the two sets. */
  altered: string[];
  pairs: Pair[];
}

function flattened(value: unknown, name = ''): [string, string][] {
  if (value === undefined) return [];
  if (typeof value === 'string') return [[name, value]];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[name, JSON.stringify(value)]];
  return Object.entries(value).flatMap(([key, part]) => flattened(part, name ? `${name}.${key}` : key));
}

function changesOf(...batches: [Batch, Batch]): Comparison['changes'] {
  const [first, second] = batches.map(
    ({ start: { settings, frozen, seed } }) =>
      new Map(flattened({ ...settings, weights: frozen?.digest.slice(0, 12), seed })),
  ) as [Map<string, string>, Map<string, string>];
  return [...new Set([...first.keys(), ...second.keys()])]
    .map((setting) => ({ setting, first: first.get(setting) ?? 'none', second: second.get(setting) ?? 'none' }))
    .filter((change) => change.first !== change.second);
}

/** Ids alone do not do: two sets may both number their problems from 1. */
function byProblem(batch: Batch): Map<string, Slot> {
  return new Map(gradedOf(batch).map((slot) => [slot.statement + slot.id, slot]));
}

function testOf(pairs: Pair[], holds: (result: ProblemResult) => boolean): PairedTest {
  return pairedTest(pairs.map(({ first, second }) => [holds(first), holds(second)]));
}

export function comparisonOf(first: Batch, second: Batch): Comparison {
  const [ofFirst, ofSecond] = [byProblem(first), byProblem(second)];
  const slotPairs = [...ofFirst].flatMap(([key, slot]) => {
    const other = ofSecond.get(key);
    return other ? [[slot, other] as const] : [];
  });
  const pairs = slotPairs.map(([a, b]) => ({ first: problemResultOf(a), second: problemResultOf(b) }));
  const onlyIn = (own: Map<string, Slot>, other: Map<string, Slot>): string[] =>
    [...own].filter(([key]) => !other.has(key)).map(([, { id }]) => id);
  const named = ([name, group]: [string, Pair[]]): Comparison['byTag'][number] => ({ name, ...testOf(group, passes) });
  const byEase = pairs.toSorted((a, b) => easiestFirst(a.first, b.first));
  return {
    first: summaryOf(first),
    second: summaryOf(second),
    changes: changesOf(first, second),
    strict: testOf(pairs, passes),
    checked: testOf(pairs, passesChecked),
    byTag: grouped(pairs, (pair) => pair.first.tags)
      .sort(largestFirst)
      .map(named),
    byRating: grouped(byEase, (pair) => [ratingBandOf(pair.first)]).map(named),
    unpaired: { first: onlyIn(ofFirst, ofSecond), second: onlyIn(ofSecond, ofFirst) },
    altered: slotPairs.filter(([a, b]) => a.digest !== b.digest).map(([{ id }]) => id),
    pairs,
  };
}
