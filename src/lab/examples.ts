import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { packagePath } from '../package-path.ts';
import type { Problem } from '../problems/problem.ts';
import { readProblem } from '../problems/read.ts';

export interface Example {
  problem: Problem;
  /** Replies by the name of their call. */
  recording: Record<string, string>;
}

async function readExample(folder: string): Promise<Example> {
  const files = readdirSync(join(folder, 'replies'));
  const recording = Object.fromEntries(
    files.map((file) => [parse(file).name, readFileSync(join(folder, 'replies', file), 'utf8')]),
  );
  return { problem: { ...(await readProblem(join(folder, 'problem.md'))), id: parse(folder).name }, recording };
}

/** The demo's problems: each folder has a statement, and a file per call with the recorded reply. */
export function readExamples(): Promise<Example[]> {
  const root = packagePath('examples', 'demo');
  return Promise.all(
    readdirSync(root)
      .sort()
      .map((name) => readExample(join(root, name))),
  );
}
