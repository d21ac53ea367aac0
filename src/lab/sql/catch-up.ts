import { deserialize, serialize } from 'node:v8';
import type { PGlite } from '@electric-sql/pglite';
import type { Piscina } from 'piscina';
import { type EventLog, start } from '../../events/log.ts';
import { packagePath } from '../../package-path.ts';
import { emptyNetworks } from '../../projections/networks/networks.ts';
import type { Database } from './database.ts';
import { storable } from './event-rows.ts';
import { type Batch, type BatchRequest, type Progress, readBatch, rewardRows } from './read-batch.ts';
import { indexes } from './schema.ts';

/** The index was made from another log. */
export class Outdated extends Error {}

const longCatchUpBytes = 20e6;

async function progressOf(pg: PGlite): Promise<Progress> {
  const { rows } = await pg.query<{ state: string }>("select encode(state, 'hex') as state from internal.progress");
  return rows[0]
    ? (deserialize(Buffer.from(rows[0].state, 'hex')) as Progress)
    : { cursor: start, networks: emptyNetworks() };
}

async function insertRewards(pg: PGlite, rows: object[]): Promise<void> {
  if (rows.length === 0) return;
  await pg.query(
    'insert into internal.rewards select * from jsonb_populate_recordset(null::internal.rewards, $1::text::jsonb)',
    [storable(JSON.stringify(rows))],
  );
}

/** On a long way, it reads the next batch while Postgres takes in this one. */
async function readingThread(): Promise<Piscina<BatchRequest, Batch>> {
  const { Piscina } = await import('piscina');
  const filename = packagePath('dist', 'sql-worker.js');
  return new Piscina({ filename, name: 'readBatch', minThreads: 1, maxThreads: 1, execArgv: [] });
}

/** As far as `size` bytes at least: a busy writer must not keep a query waiting for ever. */
async function* batchesOf(logPath: string, from: Progress, size: number, isLong: boolean): AsyncGenerator<Batch> {
  const thread = isLong ? await readingThread() : undefined;
  const read = async (progress: Progress): Promise<Batch> =>
    thread ? thread.run({ logPath, from: progress }) : readBatch({ logPath, from: progress });
  try {
    for (let next: Promise<Batch> | undefined = read(from), last = from.cursor; next;) {
      const batch: Batch = await next;
      const { cursor } = batch.progress;
      next = cursor.offset < size && cursor.seq > last.seq ? read(batch.progress) : undefined;
      // Its failure is met at the next turn, if there is one.
      next?.catch(() => {});
      last = cursor;
      yield batch;
    }
  } finally {
    await thread?.destroy();
  }
}

/** Takes in the log's new events, all or none. */
export async function catchUp(database: Database, log: EventLog, onNotice?: (text: string) => void): Promise<void> {
  const { pg } = database;
  let progress = await progressOf(pg);
  const known = progress.cursor;
  if (!log.holds(known)) throw new Outdated();
  const size = log.size();
  if (size <= known.offset) return;
  const isLong = size - known.offset > longCatchUpBytes;
  if (isLong)
    onNotice?.(`Indexing ${Math.round((size - known.offset) / 1e6)} MB of the log; later queries start at once.`);

  await pg.exec('begin; delete from internal.rewards where not final; truncate internal.progress');
  // A table that the same transaction has emptied is written once: with no write-ahead log, and already frozen.
  const isFirst = known.seq === 0;
  if (isFirst) await pg.exec('truncate events, internal.rewards');
  for await (const batch of batchesOf(log.path, progress, size, isLong)) {
    await database.copy('events', batch.events, { freeze: isFirst });
    await insertRewards(pg, batch.rewards);
    progress = batch.progress;
  }
  const { cursor, networks } = progress;
  const ofOpenRuns = [...networks.runs.keys()].flatMap((run) => rewardRows(networks, run, false));
  await insertRewards(pg, ofOpenRuns);
  await pg.query('insert into internal.progress values ($1)', [serialize(progress)]);
  await pg.exec(indexes);
  // Nothing else gathers statistics here, and without them the views' joins are planned badly.
  if (cursor.seq > 1.25 * known.seq) await pg.exec('analyze events (type, run, id), internal.rewards');
  await pg.exec('commit');
}
