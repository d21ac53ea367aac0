import type { DataOf, Logged } from '../../events/event.ts';
import type { Projection } from '../../events/follower.ts';
import type { Cursor } from '../../events/log.ts';
import type { Status } from '../../events/schemas/run.ts';
import { noSpend, type Spend, spendAfter } from './spend.ts';

export interface RunPlace {
  run: string;
  /** Where its events start, so that reading one run need not read the log before it. */
  before: Cursor;
}

export interface RunEntry extends RunPlace, Pick<DataOf<'RunStarted'>, 'goal' | 'problemId' | 'title' | 'batch'> {
  /** `unfinished`: at work, or killed. */
  status: Status | 'stopped' | 'unfinished';
  startedAt: string;
  recorded: boolean;
  spend: Spend;
}

const statusAfter: Record<string, RunEntry['status']> = { RunStopped: 'stopped', RunResumed: 'unfinished' };
const types = new Set(['RunStarted', 'ModelReplied', 'RunStopped', 'RunResumed', 'RunFinished']);

function entryOf(event: Logged<'RunStarted'>, run: string, before: Cursor): RunEntry {
  const { goal, problemId, title, batch, recording } = event.data;
  const recorded = recording !== undefined;
  return {
    run,
    status: 'unfinished',
    goal,
    problemId,
    title,
    batch,
    startedAt: event.time,
    recorded,
    spend: noSpend,
    before,
  };
}

/** Every run, oldest first. */
export const indexOfRuns: Projection<Map<string, RunEntry>> = {
  name: 'runs-1',
  wants: (type) => types.has(type),
  initial: () => new Map(),
  apply(runs, event, { before }) {
    if (event.run === undefined) return runs;
    if (event.type === 'RunStarted') runs.set(event.run, entryOf(event, event.run, before));
    const entry = runs.get(event.run);
    if (!entry) return runs;
    entry.spend = spendAfter(entry.spend, event);
    entry.status = event.type === 'RunFinished' ? event.data.status : (statusAfter[event.type] ?? entry.status);
    return runs;
  },
};
