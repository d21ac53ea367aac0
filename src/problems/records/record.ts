import { UsageError } from '../../errors.ts';
import { excerpt } from '../../excerpt.ts';
import type { Draft, Reading } from '../reading.ts';
import { readCanonical } from './canonical.ts';
import type { Fields } from './fields.ts';

/** Reads a record in whichever format its fields show. */
export async function readRecord(value: unknown, reading: Reading): Promise<Draft> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new UsageError('expected a problem: an object with a field statement');
  }
  const record = value as Fields;
  if ('statement' in record) return readCanonical(record, reading);
  const { publishedFormats } = await import('./published.ts');
  const format = publishedFormats.find(({ matches }) => matches(record));
  if (format) return format.read(record, reading);
  const fields = excerpt(Object.keys(record).join(', '), 200) || 'none';
  throw new UsageError(`field statement: missing, and the fields (${fields}) are those of no other known format`);
}
