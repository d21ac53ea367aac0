import { extname } from 'node:path';
import { UsageError } from '../../errors.ts';
import { writeAtomically } from '../../events/blobs.ts';
import type { BatchSettings } from '../../events/schemas/batch.ts';
import type { ContestResults } from '../../lab/rating/results.ts';
import { problemsSection, reportSections } from '../../lab/report/report-sections.ts';
import { titleOf } from '../../lab/report/wording.ts';
import type { Report } from '../../projections/batch/report.ts';
import { outputFile } from '../solving/output-path.ts';
import { asMarkdown } from './document.ts';

async function csv({ results }: Report): Promise<string> {
  const { asCsv } = await import('../csv.ts');
  const rows = results.map(({ tokens, ...result }) => ({
    ...result,
    tags: result.tags.join('; '),
    promptTokens: tokens.prompt,
    completionTokens: tokens.completion,
    tokensComplete: tokens.complete,
  }));
  return asCsv(rows, { header: true });
}

const formats = new Map<string, (report: Report) => string | Promise<string>>([
  ['.jsonl', ({ results }) => results.map((result) => `${JSON.stringify(result)}\n`).join('')],
  ['.csv', csv],
  ['.md', (report) => asMarkdown(titleOf(report), [...reportSections(report), problemsSection(report)])],
  ['.json', ({ rounds = [] }) => `${JSON.stringify(rounds satisfies ContestResults[], undefined, 2)}\n`],
]);

const extensionOf = (path: string): string => extname(path).toLowerCase();

/** Refuses, before anything is spent, a file that could not be written at the end. */
export function checkExports({ output = [] }: { output?: string[] }, sets: string[], settings: BatchSettings): void {
  for (const path of output) {
    const extension = extensionOf(path);
    if (!formats.has(extension)) throw new UsageError(`${path}: end the name in .jsonl, .csv or .md.`);
    if (extension === '.json' && !settings.isContest)
      throw new UsageError(`${path}: only a contest has results as .json. Use .jsonl, or --json for the whole report.`);
    outputFile(path, ...sets);
  }
}

export async function exportReport(path: string, report: Report): Promise<void> {
  await writeAtomically(path, await formats.get(extensionOf(path))!(report));
}
