import type { Logged } from '../../events/event.ts';
import { dataOfLine } from '../../events/line.ts';
import { type Cursor, EventLog } from '../../events/log.ts';
import { earningsOf, endsRun, roleOfOutcome } from '../../projections/networks/earnings.ts';
import { learn, type Networks } from '../../projections/networks/networks.ts';
import { outcomeTypes } from '../../projections/networks/rewards.ts';
import { EventRows } from './event-rows.ts';

/** How far the index has come. Its networks get no library and no lessons: they only keep the books of open runs. */
export interface Progress {
  cursor: Cursor;
  networks: Networks;
}

export interface BatchRequest {
  logPath: string;
  from: Progress;
}

export interface Batch {
  events: Uint8Array;
  /** Of the runs that end in it. */
  rewards: object[];
  progress: Progress;
}

const bookkeeping = new Set<string>([
  ...outcomeTypes,
  'LearningConfigured',
  'ItemsChosen',
  'TestRetracted',
  'RunFinished',
  'RunSimulated',
]);

export function rewardRows(networks: Networks, run: string, final: boolean): object[] {
  return earningsOf(networks, run).map(({ outcome, choices, reward }) => {
    const { seq, type } = outcome as Logged;
    return { seq, run, role: roleOfOutcome[outcome.type], outcome: type, choices, reward, final };
  });
}

/** The next stretch of the log as rows. The build also makes this file a worker's entry. */
export function readBatch({ logPath, from: { cursor: from, networks } }: BatchRequest): Batch {
  const events = new EventRows();
  const rewards: object[] = [];
  const cursor = new EventLog(logPath).read(from, (event, _, line) => {
    events.add(event, dataOfLine(line));
    if (endsRun(event)) rewards.push(...rewardRows(networks, event.run ?? '', true));
    if (bookkeeping.has(event.type)) learn(networks, event);
    return !events.isFull;
  });
  return { events: events.bytes, rewards, progress: { cursor, networks } };
}
