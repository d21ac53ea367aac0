import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

// A checker or an interactor is given its files as open descriptors, and paths that lead to those.
export const inputPath = '/proc/self/fd/3';
export const answerPath = '/proc/self/fd/4';
export const writtenPath = '/proc/self/fd/5';
export const outputPath = '/proc/self/fd/6';

/** Within the program's own folder. */
export const feedbackFolder = '.feedback';

const feedbackFiles = {
  'judgemessage.txt': writtenPath,
  'judgeerror.txt': '/proc/self/fd/2',
  'teammessage.txt': '/dev/null',
  'diffposition.txt': '/dev/null',
  'score.txt': '/dev/null',
  'score_multiplier.txt': '/dev/null',
};

/** An ICPC validator writes to named files in a folder. Here they are links to its descriptors, so it needs no disk. */
export function addFeedbackFolder(programFolder: string): void {
  mkdirSync(join(programFolder, feedbackFolder));
  for (const [name, target] of Object.entries(feedbackFiles))
    symlinkSync(target, join(programFolder, feedbackFolder, name));
}
