import type { DataOf } from '../../events/event.ts';
import type { Spend } from '../run/spend.ts';
import type { Batch } from './batches.ts';
import { gradedOf, passes, problemResultOf } from './results.ts';
import { type Interval, rateOf } from './statistics.ts';

/** A batch in one line: for a list, or to show its progress. */
export interface BatchSummary extends Pick<Spend, 'calls' | 'tokens' | 'cost'> {
  batch: string;
  kind: DataOf<'BatchStarted'>['kind'];
  name: string | null;
  sets: string[];
  startedAt: string;
  /** `unfinished`: at work, or killed. */
  status: 'finished' | 'stopped' | 'unfinished';
  stopped?: Batch['stopped'];
  /** The problems that have been scored. */
  problems: number;
  /** Still to be scored, those with a fault among them. */
  pending: number;
  faulted: number;
  leftOut: number;
  passed: number;
  /** Of the scored problems that have hidden tests. A diagnosis has none. */
  passAt1: number | null;
  interval: Interval | null;
  /** By the clock, without the pauses between a stop and its resumption. */
  seconds: number;
  /** At the pace so far. Null until a problem is scored, and once all are. */
  remaining: { seconds: number; tokens: number; cost: number | null } | null;
}

function remainingOf({ slots, jobs }: Batch): BatchSummary['remaining'] {
  const wanted = [...slots.values()].filter(({ leftOut }) => !leftOut);
  const [scored, pending] = [wanted.filter(({ score }) => score), wanted.filter(({ score }) => !score)];
  if (scored.length === 0 || pending.length === 0) return null;
  const still = (amountOf: (spend: Spend) => number): number => {
    const mean = scored.reduce((sum, { spend }) => sum + amountOf(spend), 0) / scored.length;
    return pending.reduce((sum, { spend }) => sum + Math.max(0, mean - amountOf(spend)), 0);
  };
  return {
    seconds: still(({ ms }) => ms / 1000) / Math.min(jobs, pending.length),
    tokens: Math.round(still(({ estimatedTokens }) => estimatedTokens)),
    cost: wanted.some(({ spend }) => spend.cost === null) ? null : still(({ cost }) => cost ?? 0),
  };
}

export function summaryOf(batch: Batch): BatchSummary {
  const { start, spend, stopped } = batch;
  const slots = [...batch.slots.values()];
  const scored = slots.filter(({ score }) => score);
  const leftOut = slots.filter((slot) => slot.leftOut).length;
  const { count, share, interval } = rateOf(gradedOf(batch).map(problemResultOf), passes);
  return {
    batch: batch.id,
    kind: start.kind,
    name: start.name ?? null,
    sets: batch.source.paths,
    startedAt: batch.startedAt,
    status: batch.finished ? 'finished' : stopped ? 'stopped' : 'unfinished',
    stopped,
    problems: scored.length,
    pending: slots.length - scored.length - leftOut,
    faulted: slots.filter(({ fault }) => fault !== undefined).length,
    leftOut,
    passed: count,
    passAt1: share,
    interval,
    calls: spend.calls,
    tokens: spend.tokens,
    cost: spend.cost,
    seconds: spend.ms / 1000,
    remaining: remainingOf(batch),
  };
}
