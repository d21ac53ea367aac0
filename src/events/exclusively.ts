import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { UsageError } from '../errors.ts';

/** Does the work under a kernel lock in the folder. Two processes on one run or batch would pay for every call twice. */
export async function exclusively<Result>(folder: string, name: string, work: () => Promise<Result>): Promise<Result> {
  mkdirSync(folder, { recursive: true });
  const lock = openSync(join(folder, 'lock'), 'a');
  try {
    if (!tryLock(lock)) throw new UsageError(`${name} is at work in another process.`);
    return await work();
  } finally {
    closeSync(lock);
  }
}
