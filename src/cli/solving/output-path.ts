import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf, UsageError } from '../../errors.ts';

/** The absolute path of a file to be written at the end, checked now, before anything is spent. */
export function outputFile(path: string, ...inputs: string[]): string {
  const output = resolve(path);
  if (inputs.some((input) => resolve(input) === output))
    throw new UsageError(`Writing to ${path} would overwrite the problem.`);
  let existing = output;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    if (statSync(existing).isDirectory() === (existing === output))
      throw new Error(existing === output ? 'it is a folder' : `${existing} is a file`);
    accessSync(existing, constants.W_OK);
  } catch (error) {
    throw new UsageError(`Cannot write to ${path}: ${messageOf(error)}.`);
  }
  return output;
}
