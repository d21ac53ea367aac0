import * as z from 'zod';
import type { DataOf, EventType, Logged } from '../../events/event.ts';
import type { FoldContext, Projection } from '../../events/follower.ts';
import { RosterEntry, type SetSource } from '../../events/schemas/batch.ts';
import type { FailureClass } from '../../events/schemas/common.ts';
import type { RunPlace } from '../run/index-of-runs.ts';
import { noSpend, type Spend, spendAfter } from '../run/spend.ts';

export interface RepairNote {
  id: string;
  action: DataOf<'RepairProposed'>['action'];
  failureClass: FailureClass;
  /** Whether it failed a test that its parent had passed. Absent if it gave no program, or has not been tested. */
  regressed?: boolean;
}

/** One problem of a batch, and how far it has come. */
export interface Slot extends RosterEntry {
  place?: RunPlace;
  spend: Spend;
  repairs: RepairNote[];
  /** The latest fault, until the problem is scored. */
  fault?: string;
  score?: DataOf<'ProblemScored'>;
}

export interface Batch {
  id: string;
  start: DataOf<'BatchStarted'>;
  startedAt: string;
  /** Where the problems were last read from. */
  source: SetSource;
  jobs: number;
  /** By problem id, in the order of the set. */
  slots: Map<string, Slot>;
  /** Of all its runs. Its time is the clock's, so runs side by side count once. */
  spend: Spend;
  /** The models that replied. */
  models: string[];
  stopped?: Pick<DataOf<'BatchStopped'>, 'cause' | 'reason'>;
  finished: boolean;
}

export interface Batches {
  /** Oldest first. */
  byId: Map<string, Batch>;
  byRun: Map<string, { batch: Batch; slot: Slot }>;
}

const types = new Set<string>([
  'BatchStarted',
  'ProblemScored',
  'ProblemFaulted',
  'BatchStopped',
  'BatchResumed',
  'BatchFinished',
  'RunStarted',
  'ModelReplied',
  'RepairProposed',
  'RepairJudged',
  'RunStopped',
  'RunResumed',
  'RunFinished',
] satisfies EventType[]);

function batchOf(event: Logged<'BatchStarted'>, context: FoldContext): Batch {
  const start = event.data;
  const roster = z.array(RosterEntry).parse(JSON.parse(context.blob(start.roster)));
  return {
    id: start.batch,
    start,
    startedAt: event.time,
    source: start.source,
    jobs: start.jobs,
    slots: new Map(roster.map((entry) => [entry.id, { ...entry, spend: noSpend, repairs: [] }])),
    spend: noSpend,
    models: [],
    finished: false,
  };
}

function applyToRun(batch: Batch, slot: Slot, event: Logged): void {
  slot.spend = spendAfter(slot.spend, event);
  // One run's pause is no pause of the batch.
  if (event.type !== 'RunResumed') batch.spend = spendAfter(batch.spend, event);
  const { type, data } = event;
  if (type === 'ModelReplied' && !batch.models.includes(data.model)) batch.models.push(data.model);
  if (type === 'RepairProposed')
    slot.repairs.push({ id: data.repair, action: data.action, failureClass: data.failureClass });
  if (type === 'RepairJudged')
    for (const repair of slot.repairs) if (repair.id === data.repair) repair.regressed = data.regressed.length > 0;
}

function applyToBatch(batch: Batch, event: Logged, { before }: FoldContext, { byRun }: Batches): void {
  const { type, data, run } = event;
  if (type === 'BatchResumed') {
    batch.spend = { ...batch.spend, lastTime: undefined };
    batch.source = data.source;
    batch.jobs = data.jobs;
    batch.stopped = undefined;
  }
  batch.spend = spendAfter(batch.spend, event);
  if (type === 'BatchStopped') batch.stopped = { cause: data.cause, reason: data.reason };
  if (type === 'BatchFinished') batch.finished = true;

  const slot = 'problemId' in data ? batch.slots.get(data.problemId) : undefined;
  if (!slot) return;
  if (type === 'ProblemFaulted') slot.fault = data.reason;
  if (type === 'ProblemScored') Object.assign(slot, { score: data, fault: undefined });
  if (type === 'RunStarted' && run !== undefined) {
    Object.assign(slot, { place: { run, before }, spend: spendAfter(noSpend, event) });
    byRun.set(run, { batch, slot });
  }
}

/** Every training, evaluation and diagnosis. */
export const batchesProjection: Projection<Batches> = {
  name: 'batches-2',
  wants: (type) => types.has(type),
  initial: () => ({ byId: new Map(), byRun: new Map() }),
  apply(batches, event, context) {
    if (event.type === 'BatchStarted') batches.byId.set(event.data.batch, batchOf(event, context));
    const batch = 'batch' in event.data ? batches.byId.get(event.data.batch ?? '') : undefined;
    const owner = batches.byRun.get(event.run ?? '');
    if (batch) applyToBatch(batch, event, context, batches);
    else if (owner) applyToRun(owner.batch, owner.slot, event);
    return batches;
  },
};

/** The problems that still need a run or a score. */
export function pendingOf(batch: Batch): Slot[] {
  return [...batch.slots.values()].filter(({ leftOut, score }) => !leftOut && !score);
}
