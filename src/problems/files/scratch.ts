import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';
import { maxBytes } from './limits.ts';
import { bounded, type Chunks } from './stream.ts';

let root: string | undefined;

/** A new private folder that lasts as long as the process, since tests are read from it while judging. */
export function scratchFolder(): string {
  if (root === undefined) {
    const created = (root = mkdtempSync(join(tmpdir(), 'solvita-problems-')));
    onExit(() => rmSync(created, { recursive: true, force: true }));
  }
  return mkdtempSync(join(root, 'p'));
}

/** Saves a stream as a scratch file. */
export async function spooled(chunks: Chunks): Promise<string> {
  const path = join(scratchFolder(), 'data');
  await writeFile(path, bounded(chunks, maxBytes.archive, 'the data'));
  return path;
}
