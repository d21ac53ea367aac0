import { UsageError } from '../../errors.ts';
import { megabyte } from '../files/limits.ts';
import type { Reading } from '../reading.ts';
import { megabytesOf, millisecondsOf } from '../units.ts';

/** A time limit with no unit. It is read, with a note, only where one unit alone makes sense. */
export function bareTime(amount: number | undefined, field: string, { options, note }: Reading): number | undefined {
  if (amount === undefined || options.timeLimitMs !== undefined) return undefined;
  const unit = options.timeUnit ?? (amount <= 60 ? 's' : amount >= 200 ? 'ms' : undefined);
  if (!unit)
    throw new UsageError(`field ${field}: ${amount} may be seconds or milliseconds; say which with --time-unit`);
  if (!options.timeUnit)
    note(`${field} has no unit, and is read as ${unit === 's' ? 'seconds' : 'milliseconds'} by its size (--time-unit)`);
  return millisecondsOf(amount, unit);
}

export function bareMemory(amount: number | undefined, field: string, { options, note }: Reading): number | undefined {
  if (amount === undefined || options.memoryLimitMb !== undefined) return undefined;
  const unit = options.memoryUnit ?? (amount <= 8192 ? 'MB' : amount >= 3 * megabyte ? 'B' : undefined);
  if (!unit) throw new UsageError(`field ${field}: ${amount} may be bytes, KB or MB; say which with --memory-unit`);
  if (!options.memoryUnit)
    note(`${field} has no unit, and is read as ${unit === 'B' ? 'bytes' : 'MB'} by its size (--memory-unit)`);
  return megabytesOf(amount, unit);
}
