import { getHeapStatistics } from 'node:v8';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { messageOf, UsageError } from '../../errors.ts';
import { megabyte } from './limits.ts';

/** Parquet's 64-bit integers are limits, counts and ids here, which all fit a number. */
function plain(value: unknown): unknown {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  const fields = value as Record<string, unknown>;
  for (const key of Object.keys(fields)) fields[key] = plain(fields[key]);
  return fields;
}

/** A row group is decoded whole, and its text may take two bytes a character. */
function checkFitsHeap(bytes: number): void {
  if (2 * bytes <= getHeapStatistics().heap_size_limit) return;
  const size = Math.ceil(bytes / megabyte);
  throw new UsageError(
    `a row group of ${size} MB is larger than half of Node's heap; set NODE_OPTIONS=--max-old-space-size=${2 * size}`,
  );
}

/** Rows, read one row group at a time: that is the unit in which the format is compressed. */
export async function* parquetRows(path: string): AsyncIterable<unknown> {
  try {
    const file = await asyncBufferFromFile(path);
    const metadata = await parquetMetadataAsync(file);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      checkFitsHeap(Number(group.total_byte_size));
      const rowEnd = rowStart + Number(group.num_rows);
      const rows = (await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })).reverse();
      while (rows.length > 0) yield plain(rows.pop());
      rowStart = rowEnd;
    }
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(`a bad Parquet file: ${messageOf(error)}`);
  }
}
