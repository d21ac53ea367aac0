import { deserialize, serialize } from 'node:v8';
import type { PGlite, Transaction } from '@electric-sql/pglite';
import type { Logged } from '../../events/event.ts';
import type { Home } from '../../events/home.ts';
import { type Cursor, start } from '../../events/log.ts';
import { emptyNetworks, learn, type Networks } from '../../projections/networks/networks.ts';
import { outcomeTypes } from '../../projections/networks/rewards.ts';
import { earningsOf, endsRun, roleOfOutcome } from '../../projections/refold/earnings.ts';

/** How far the index has come. Its networks get no library and no lessons: they only keep the books of open runs. */
export interface Progress {
  cursor: Cursor;
  networks: Networks;
}

const bookkeeping = new Set<string>([
  ...outcomeTypes,
  'LearningConfigured',
  'ItemsChosen',
  'TestRetracted',
  'RunFinished',
  'RunSimulated',
]);

const charactersPerBatch = 8 << 20;

/** Postgres takes neither a NUL nor half a surrogate pair. `JSON.stringify` escapes both, and no whole pair. */
function storable(json: string): string {
  return json.replaceAll(/\\(?:\\|u0000|ud[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\uFFFD'));
}

/** A line for `copy`, whose separator and quote are control characters. Inside JSON those are escaped. */
function lineOf(...cells: (string | number | boolean | object | undefined)[]): string {
  const text = (cell: (typeof cells)[number]): string =>
    typeof cell === 'object' ? storable(JSON.stringify(cell)) : String(cell ?? '').replaceAll(/\p{Cc}/gu, '\uFFFD');
  return `${cells.map(text).join('\u0002')}\n`;
}

async function copy(transaction: Transaction, table: string, lines: string[]): Promise<void> {
  if (lines.length === 0) return;
  const blob = new Blob([lines.join('')]);
  await transaction.query(`copy ${table} from '/dev/blob' (format csv, quote e'\\x01', delimiter e'\\x02')`, [], {
    blob,
  });
}

function rewardLines(networks: Networks, run: string, isFinal: boolean): string[] {
  return earningsOf(networks, run).map(({ outcome, choices, reward }) =>
    lineOf((outcome as Logged).seq, run, roleOfOutcome[outcome.type], outcome.type, choices, reward, isFinal),
  );
}

export async function progressOf(pg: PGlite): Promise<Progress> {
  const { rows } = await pg.query<{ state: string }>("select encode(state, 'hex') as state from internal.progress");
  return rows[0]
    ? (deserialize(Buffer.from(rows[0].state, 'hex')) as Progress)
    : { cursor: start, networks: emptyNetworks() };
}

/** Takes in one batch, whole or not at all. */
async function advance(pg: PGlite, home: Home, { cursor: from, networks }: Progress): Promise<Cursor> {
  const events: string[] = [];
  const rewards: string[] = [];
  let characters = 0;
  const cursor = home.log.read(from, (event) => {
    const { seq, type, run, id, time, data } = event;
    events.push(lineOf(seq, type, run, id, time, data));
    if (endsRun(event)) rewards.push(...rewardLines(networks, run ?? '', true));
    if (bookkeeping.has(type)) learn(networks, event);
    return (characters += events.at(-1)!.length) < charactersPerBatch;
  });
  if (cursor.seq === from.seq) return cursor;
  await pg.transaction(async (transaction) => {
    await transaction.exec('delete from internal.rewards where not final; truncate internal.progress');
    await copy(transaction, 'events', events);
    const open = [...networks.runs.keys()].flatMap((run) => rewardLines(networks, run, false));
    await copy(transaction, 'internal.rewards', [...rewards, ...open]);
    await transaction.query('insert into internal.progress values ($1)', [serialize({ cursor, networks })]);
  });
  return cursor;
}

/** Takes in the log as far as `size` bytes at least: a busy writer must not keep a query waiting for ever. */
export async function catchUp(pg: PGlite, home: Home, progress: Progress, size: number): Promise<void> {
  const known = progress.cursor.seq;
  for (let last = -1; progress.cursor.offset < size && progress.cursor.seq > last;) {
    last = progress.cursor.seq;
    progress.cursor = await advance(pg, home, progress);
  }
  // Nothing else gathers statistics here, and without them the views' joins are planned badly.
  if (progress.cursor.seq > 1.25 * known) await pg.exec('analyze events (type, run, id), internal.rewards');
}
