import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock, waitForLock } from 'fs-native-extensions';
import { UsageError } from '../errors.ts';

/** Does the work under a kernel lock in the folder. If another process has it, `onBusy` throws, or else it waits. */
export async function underLock<Result>(
  folder: string,
  onBusy: () => void,
  work: () => Promise<Result>,
): Promise<Result> {
  mkdirSync(folder, { recursive: true });
  const lock = openSync(join(folder, 'lock'), 'a');
  try {
    if (!tryLock(lock)) {
      onBusy();
      await waitForLock(lock);
    }
    return await work();
  } finally {
    closeSync(lock);
  }
}

/** Two processes on one run or batch would pay for every call twice. */
export function exclusively<Result>(folder: string, name: string, work: () => Promise<Result>): Promise<Result> {
  const refuse = (): never => {
    throw new UsageError(`${name} is at work in another process.`);
  };
  return underLock(folder, refuse, work);
}
