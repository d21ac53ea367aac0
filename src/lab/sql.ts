import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { protocol } from '@electric-sql/pglite';
import { tryLock, waitForLock } from 'fs-native-extensions';
import pLimit from 'p-limit';
import { Fault, messageOf, UsageError } from '../errors.ts';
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

async function useDatabase<Result>(
  database: Database,
  home: Home,
  use: (query: (text: string) => Promise<SqlResult>) => Promise<Result>,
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

// Waiting for the lock holds a thread of Node's small pool, so this process's queries queue here first.
const turn = pLimit(1);

/** Locks the index and brings it up to date for as long as `use` takes. If it proves damaged, `use` runs again. */
export function withIndex<Result>(
  home: Home,
  use: Parameters<typeof useDatabase<Result>>[2],
  options: SqlOptions = {},
): Promise<Result> {
  return turn(async () => {
    const folder = home.path('sql');
    mkdirSync(folder, { recursive: true });
    const lock = openSync(join(folder, 'lock'), 'a');
    try {
      if (!tryLock(lock)) {
        options.onNotice?.('Waiting for another query on this home.');
        await waitForLock(lock);
      }
      const kept = await Database.reopen(folder);
      try {
        if (kept) return await useDatabase(kept, home, use, options);
      } catch (error) {
        if (!(error instanceof Outdated || error instanceof protocol.messages.DatabaseError)) throw error;
      }
      return await useDatabase(await Database.create(folder), home, use, options);
    } catch (error) {
      throw error instanceof UsageError || error instanceof Fault
        ? error
        : new Fault(`The SQL index in ${folder} failed: ${messageOf(error)}`, { cause: error });
    } finally {
      closeSync(lock);
    }
  });
}

/** One read-only query over `events` and its views. */
export function sql(home: Home, query: string, options?: SqlOptions): Promise<SqlResult> {
  if (query.trim() === '') return Promise.reject(new UsageError('The query is empty.'));
  return withIndex(home, (run) => run(query), options);
}
