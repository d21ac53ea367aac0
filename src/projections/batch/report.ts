import type { DataOf } from '../../events/event.ts';
import type { Batch, RepairNote, Slot } from './batches.ts';
import { type Diagnostics, diagnosticsOf } from './diagnostics.ts';
import { gradedOf, passes, passesChecked, type ProblemResult, problemResultOf } from './results.ts';
import { type RoundResults, roundsOf } from './rounds.ts';
import { type PairedTest, pairedTest, type Rate, rateOf } from './statistics.ts';
import { type BatchSummary, summaryOf } from './summary.ts';

export interface Group {
  name: string;
  strict: Rate;
  checked: Rate;
}

/** All that is known of a batch. Lists of problems hold ids, whose details are in `results`. */
export interface Report extends BatchSummary, Pick<DataOf<'BatchStarted'>, 'settings' | 'frozen' | 'seed'> {
  /** The models that replied. */
  models: string[];
  badRecords: number;
  scores: {
    strict: Rate;
    /** Under the Oracle's checker and validator. */
    checked: Rate;
    /** Strict, with every problem that is left out counted as failed. */
    ofWholeSet: Rate;
    /** Strict, without the problems that the networks learned from. */
    unseen: Rate;
  };
  /** The plain drafts of the same runs, then the runs' results. Strict. */
  againstPlain: PairedTest;
  byTag: Group[];
  byRating: Group[];
  /** By the runs' own opinion of their results. */
  byStatus: Group[];
  /** The failed problems by strict verdict, and by what their last repair diagnosed. */
  failures: { byVerdict: Record<string, number>; byDiagnosis: Record<string, number> };
  repairs: { byDiagnosis: Record<string, number>; patchesRegressed: Rate; rewritesRegressed: Rate };
  /** The mean over the scored problems. */
  perProblem: { calls: number; tokens: number; cost: number | null; seconds: number } | null;
  lists: {
    /** Failed strictly, and passed under the Oracle's checker and validator. */
    differing: string[];
    /** Several answers are valid and no checker could say whether this is one. They count as failed. */
    undecided: string[];
    /** Ended `verified`, though a hidden test that the run's validator accepts fails. */
    falselyVerified: string[];
    trainedOn: string[];
    cutShort: string[];
    withDefaultLimit: string[];
    withPicture: string[];
  };
  diagnostics: Diagnostics;
  /** Of a contest. */
  rounds?: RoundResults[];
  results: ProblemResult[];
}

const bandWidth = 400;

export function ratingBandOf({ rating }: Pick<ProblemResult, 'rating'>): string {
  if (rating === null) return 'unrated';
  const low = Math.floor(rating / bandWidth) * bandWidth;
  return `${low}–${low + bandWidth - 1}`;
}

/** Items by each of their names, in the order in which the names first occur. */
export function grouped<Item>(items: Item[], namesOf: (item: Item) => string[]): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items)
    for (const name of namesOf(item)) (groups.get(name) ?? groups.set(name, []).get(name))?.push(item);
  return [...groups];
}

export const easiestFirst = (a: Pick<ProblemResult, 'rating'>, b: Pick<ProblemResult, 'rating'>): number =>
  (a.rating ?? Number.MAX_VALUE) - (b.rating ?? Number.MAX_VALUE);

export const largestFirst = ([a, first]: [string, unknown[]], [b, second]: [string, unknown[]]): number =>
  second.length - first.length || a.localeCompare(b, 'en');

function groupOf([name, results]: [string, ProblemResult[]]): Group {
  return { name, strict: rateOf(results, passes), checked: rateOf(results, passesChecked) };
}

function tally(names: string[]): Record<string, number> {
  const groups = grouped(names, (name) => [name]).sort(largestFirst);
  return Object.fromEntries(groups.map(([name, { length }]) => [name, length]));
}

function regressionsOf(repairs: RepairNote[], action: RepairNote['action']): Rate {
  const tested = repairs.filter((repair) => repair.action === action && repair.regressed !== undefined);
  return rateOf(tested, ({ regressed }) => regressed);
}

function meansOf(scored: Slot[]): Report['perProblem'] {
  if (scored.length === 0) return null;
  const mean = (amountOf: (spend: Slot['spend']) => number): number =>
    scored.reduce((sum, { spend }) => sum + amountOf(spend), 0) / scored.length;
  return {
    calls: mean(({ calls }) => calls),
    tokens: mean(({ tokens }) => tokens.prompt + tokens.completion),
    cost: scored.some(({ spend }) => spend.cost === null) ? null : mean(({ cost }) => cost ?? 0),
    seconds: mean(({ ms }) => ms / 1000),
  };
}

export function reportOf(batch: Batch): Report {
  const { settings, frozen, seed, badRecords } = batch.start;
  const slots = [...batch.slots.values()];
  const scored = slots.filter(({ score }) => score);
  const gradedSlots = gradedOf(batch);
  const graded = gradedSlots.map(problemResultOf);
  const results = slots.map(problemResultOf);
  const leftOut = results.filter(({ state }) => state === 'left-out');
  const failed = gradedSlots.filter((slot) => !passes(problemResultOf(slot)));
  const repairs = scored.flatMap((slot) => slot.repairs);
  const idsOf = <Item extends { id: string }>(items: Item[], holds: (item: Item) => unknown): string[] =>
    items.filter(holds).map(({ id }) => id);
  const unseen = graded.filter(({ trainedOn }) => trainedOn === null);

  return {
    ...summaryOf(batch),
    settings,
    frozen,
    seed,
    models: batch.models,
    badRecords,
    scores: {
      strict: rateOf(graded, passes),
      checked: rateOf(graded, passesChecked),
      ofWholeSet: rateOf([...graded, ...leftOut], passes),
      unseen: rateOf(unseen, passes),
    },
    againstPlain: pairedTest(
      graded
        .filter(({ plainVerdict }) => plainVerdict !== 'undecided')
        .map((result) => [result.plainVerdict === 'AC', passes(result)]),
    ),
    byTag: grouped(graded, ({ tags }) => tags)
      .sort(largestFirst)
      .map(groupOf),
    byRating: grouped(graded.toSorted(easiestFirst), (result) => [ratingBandOf(result)]).map(groupOf),
    byStatus: grouped(graded, ({ status }) => [status ?? ''])
      .sort(largestFirst)
      .map(groupOf),
    failures: {
      byVerdict: tally(graded.filter((result) => !passes(result)).map(({ verdict }) => verdict ?? 'none')),
      byDiagnosis: tally(failed.map((slot) => slot.repairs.at(-1)?.failureClass ?? 'undiagnosed')),
    },
    repairs: {
      byDiagnosis: tally(repairs.map(({ failureClass }) => failureClass)),
      patchesRegressed: regressionsOf(repairs, 'patch'),
      rewritesRegressed: regressionsOf(repairs, 'rewrite'),
    },
    perProblem: meansOf(scored),
    lists: {
      differing: idsOf(graded, (result) => passesChecked(result) && !passes(result)),
      undecided: idsOf(graded, ({ checkedVerdict }) => checkedVerdict === 'undecided'),
      falselyVerified: idsOf(
        graded,
        (result) => result.status === 'verified' && !passesChecked(result) && result.checkedVerdict !== 'undecided',
      ),
      trainedOn: idsOf(slots, ({ trainedOn, leftOut }) => trainedOn !== undefined && !leftOut),
      cutShort: idsOf(results, ({ cutShort }) => cutShort),
      withDefaultLimit: idsOf(slots, ({ hasDefaultLimit, leftOut }) => hasDefaultLimit && !leftOut),
      withPicture: idsOf(slots, ({ hasPicture, leftOut }) => hasPicture && !leftOut),
    },
    diagnostics: diagnosticsOf(scored),
    rounds: settings.isContest ? roundsOf(batch) : undefined,
    results,
  };
}
