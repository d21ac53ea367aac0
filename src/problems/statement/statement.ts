import { UsageError } from '../../errors.ts';
import { checkStatement } from '../files/limits.ts';
import type { Draft, Reading } from '../reading.ts';
import { bare, labelOf } from './labels.ts';
import { samplesOf } from './samples.ts';
import { type StatedLimits, statedLimits } from './stated-limits.ts';

/** A heading, the line above the limits, or a short first line that is no sentence. */
function titleOf(text: string): string | undefined {
  const lines = text.split('\n', 200).filter((line) => line.trim() !== '' && line.trim() !== 'Editorial');
  const limitsAt = lines.findIndex((line) => /^\W{0,4}(time limit|ограничение по времени)/i.test(line));
  const line = lines[0]?.startsWith('# ') || limitsAt < 1 ? lines[0] : lines[limitsAt - 1];
  if (line === undefined || line.length > 100 || limitsAt === 0) return undefined;
  const isHeading = line.startsWith('#');
  if (!isHeading && (/[.:,]\s*$/.test(line) || labelOf(line) || lines.length < 2)) return undefined;
  const title = bare(line).replace(/ Editorial$/, '');
  return /^(problem|statement|problem statement|description|)$/i.test(title) ? undefined : title;
}

/** A statement as text or Markdown. It is kept whole; its title, limits and samples are read from it. */
export function readStatement(text: string, { options, note }: Reading, limits?: StatedLimits): Draft {
  checkStatement(text);
  if (text.includes('\0')) throw new UsageError('not text, nor any known format of problems');
  return {
    format: 'statement',
    title: titleOf(text),
    statement: text.trim(),
    ...(limits ?? statedLimits(text, options)),
    samples: samplesOf(text, note),
  };
}

/** A statement from a source that keeps its sections apart. */
export function withSections(story: string | undefined, sections: Record<string, string | undefined>): string {
  const rest = Object.entries(sections).map(([name, text]) => text?.trim() && `## ${name}\n\n${text.trim()}`);
  return [story?.trim(), ...rest].filter(Boolean).join('\n\n');
}
