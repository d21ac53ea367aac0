import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

let root: string | undefined;

/** A new private folder that lasts as long as the process, since tests are read from it while judging. */
export function scratchFolder(): string {
  if (root === undefined) {
    const created = (root = mkdtempSync(join(tmpdir(), 'solvita-problems-')));
    onExit(() => rmSync(created, { recursive: true, force: true }));
  }
  return mkdtempSync(join(root, 'p'));
}
