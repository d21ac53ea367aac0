import { type PGlite, protocol, type QueryOptions, type Results } from '@electric-sql/pglite';
import { UsageError } from '../../errors.ts';
import { viewNames } from './schema.ts';

export interface SqlResult {
  /** In order. A name that the query repeats gets `_2`, `_3` and so on. */
  columns: string[];
  rows: Record<string, unknown>[];
}

const limits = { rows: 1_000_000, characters: 200_000_000 };
const rowsPerFetch = 1000;

const reading: QueryOptions = { rowMode: 'array' };

const readOnly = 'The index is read-only: give one query, which starts with select, with, table, values or explain.';

const isQueryError = (error: unknown): error is InstanceType<typeof protocol.messages.DatabaseError> =>
  // These are a full disk, a failure of the system and damaged data.
  error instanceof protocol.messages.DatabaseError && !/^(53100|58|XX)/.test(error.code ?? 'XX');

function explained(error: InstanceType<typeof protocol.messages.DatabaseError>, query: string): UsageError {
  // Nothing was prepared and no error came: Node's own stack ran out, which PGlite keeps to itself.
  if (error.code === '26000') return new UsageError('stack depth limit exceeded: the query is nested too deeply.');
  const lines = [error.message];
  if (error.position) {
    const before = query.slice(0, Number(error.position) - 1).split('\n');
    lines.push(`  ${query.split('\n')[before.length - 1]}`, `  ${before.at(-1)!.replaceAll(/[^\t]/g, ' ')}^`);
  }
  if (error.hint) lines.push(error.hint);
  if (error.code === '42P01') lines.push(`There are: events, ${viewNames.join(', ')}.`);
  return new UsageError(lines.join('\n'));
}

function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let count = 2; taken.has(free); count++) free = `${name}_${count}`;
    taken.add(free);
    return free;
  });
}

async function fetchAll(pg: PGlite): Promise<Results<unknown[]>> {
  const rows: unknown[][] = [];
  for (let characters = 0; ;) {
    const batch = await pg.query<unknown[]>(`fetch ${rowsPerFetch} from result`, [], reading);
    rows.push(...batch.rows);
    characters += JSON.stringify(batch.rows).length;
    if (rows.length > limits.rows || characters > limits.characters) {
      throw new UsageError(
        `The result has more than ${limits.rows} rows or ${limits.characters / 1e6} MB. Select less, or add a limit.`,
      );
    }
    if (batch.rows.length < rowsPerFetch) return { ...batch, rows };
  }
}

async function answer(pg: PGlite, query: string): Promise<Results<unknown[]>> {
  // Preparing runs nothing, takes one statement only, and finds mistakes at their place in the user's own text.
  await pg.describeQuery(query).catch((error: unknown) => {
    throw isQueryError(error) ? explained(error, query) : error;
  });
  if (/^\s*explain\b/i.test(query)) return pg.query(query, [], reading);
  // Postgres makes a cursor of nothing but a query that does not write.
  await pg.query(`declare result no scroll cursor for ${query}`).catch((error: unknown) => {
    throw isQueryError(error) && /^(42601|0A000|42P11)$/.test(error.code ?? '') ? new UsageError(readOnly) : error;
  });
  return fetchAll(pg);
}

/** As a role that may only select, in a read-only transaction that is rolled back. */
export async function runQuery(pg: PGlite, query: string): Promise<SqlResult> {
  await pg.exec('begin read only; set local role reader');
  try {
    const { fields, rows } = await answer(pg, query);
    const columns = distinct(fields.map(({ name }) => name));
    return { columns, rows: rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]]))) };
  } catch (error) {
    throw isQueryError(error) ? new UsageError(error.message) : error;
  } finally {
    await pg.exec('rollback');
  }
}
