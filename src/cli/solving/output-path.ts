import { accessSync, constants, existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf, UsageError } from '../../errors.ts';

// Results are written at the end, so their paths are checked at the start, before anything is spent.

function writable(path: string, kind: 'file' | 'folder'): string {
  const output = resolve(path);
  let existing = output;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    const isFolder = statSync(existing).isDirectory();
    if (isFolder && existing === output && kind === 'file') throw new Error('it is a folder');
    if (!isFolder && (existing !== output || kind === 'folder')) throw new Error(`${existing} is a file`);
    accessSync(existing, constants.W_OK);
  } catch (error) {
    throw new UsageError(`Cannot write to ${path}: ${messageOf(error)}.`);
  }
  return output;
}

export function outputFile(path: string, ...inputs: string[]): string {
  if (inputs.some((input) => resolve(input) === resolve(path)))
    throw new UsageError(`Writing to ${path} would overwrite the problem.`);
  return writable(path, 'file');
}

export function outputFolder(path: string): string {
  const output = writable(path, 'folder');
  if (existsSync(output) && readdirSync(output).length > 0)
    throw new UsageError(`${path} is not empty. Name a new folder, so that nothing is overwritten.`);
  return output;
}
