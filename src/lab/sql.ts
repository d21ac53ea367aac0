import { protocol } from '@electric-sql/pglite';
import pLimit from 'p-limit';
import { Fault, messageOf, UsageError } from '../errors.ts';
import { underLock } from '../events/exclusively.ts';
import type { Home } from '../events/home.ts';
import { catchUp, Outdated } from './sql/catch-up.ts';
import { Database } from './sql/database.ts';
import { runQuery, type SqlResult } from './sql/query.ts';

export interface SqlOptions {
  /** The time that a query may take, once the index is up to date (default: 60). */
  seconds?: number;
  /** Told of a wait for another command, and of a long catching up. */
  onNotice?: (text: string) => void;
}

type Use<Result> = (query: (text: string) => Promise<SqlResult>) => Promise<Result>;

async function useDatabase<Result>(
  database: Database,
  home: Home,
  use: Use<Result>,
  { seconds = 60, onNotice }: SqlOptions,
): Promise<Result> {
  const { pg } = database;
  let isSound = false;
  try {
    await catchUp(database, home.log, onNotice);
    await database.checkpoint();
    const result = await use((text) => pg.within(seconds, () => runQuery(pg, text)));
    isSound = true;
    return result;
  } catch (error) {
    isSound = error instanceof UsageError;
    throw error;
  } finally {
    await database.close(isSound);
  }
}

async function keptOrRebuilt<Result>(folder: string, work: (database: Database) => Promise<Result>): Promise<Result> {
  const kept = await Database.reopen(folder);
  try {
    if (kept) return await work(kept);
  } catch (error) {
    if (!(error instanceof Outdated || error instanceof protocol.messages.DatabaseError)) throw error;
  }
  return work(await Database.create(folder));
}

// Waiting for the lock holds a thread of Node's small pool, so this process's queries queue here first.
const turn = pLimit(1);

/** Locks the index and brings it up to date for as long as `use` takes. If it proves damaged, `use` runs again. */
export async function withIndex<Result>(home: Home, use: Use<Result>, options: SqlOptions = {}): Promise<Result> {
  const folder = home.path('sql');
  const onBusy = (): void => options.onNotice?.('Waiting for another query on this home.');
  const work = (database: Database): Promise<Result> => useDatabase(database, home, use, options);
  try {
    return await turn(() => underLock(folder, onBusy, () => keptOrRebuilt(folder, work)));
  } catch (error) {
    if (error instanceof UsageError || error instanceof Fault) throw error;
    throw new Fault(`The SQL index in ${folder} failed: ${messageOf(error)}`, { cause: error });
  }
}

/** One read-only query over `events` and its views. */
export async function sql(home: Home, query: string, options?: SqlOptions): Promise<SqlResult> {
  if (query.trim() === '') throw new UsageError('The query is empty.');
  return withIndex(home, (run) => run(query), options);
}
