import { comparisonSections } from '../lab/report/comparison-sections.ts';
import { problemsSection, reportSections } from '../lab/report/report-sections.ts';
import { isShown, type Section } from '../lab/report/section.ts';
import type { Batch } from '../projections/batch/batches.ts';
import { comparisonOf } from '../projections/batch/comparison.ts';
import { reportOf } from '../projections/batch/report.ts';
import { type BatchSummary, summaryOf } from '../projections/batch/summary.ts';

/** The sections that `report` or `compare` prints, and the batches that they are about. */
export interface BatchDocument {
  batches: BatchSummary[];
  setUp?: Section;
  sections: Section[];
}

export function reportDocument(batch: Batch): BatchDocument {
  const report = reportOf(batch);
  const [setUp, ...sections] = [...reportSections(report), problemsSection(report)];
  return { batches: [summaryOf(batch)], setUp, sections: sections.filter(isShown) };
}

export function comparisonDocument(first: Batch, second: Batch): BatchDocument {
  const comparison = comparisonOf(first, second);
  const unpaired = [{ text: ['These two have scored no problem in common on hidden tests.'] }];
  // The first section names the two batches, which the page does itself.
  const sections = comparison.pairs.length > 0 ? comparisonSections(comparison).slice(1).filter(isShown) : unpaired;
  return { batches: [comparison.first, comparison.second], sections };
}
