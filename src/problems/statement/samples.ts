import type { Sample } from '../problem.ts';
import { columnSamples } from './columns.ts';
import { isProse, withoutExplanation } from './explanation.ts';
import { isBlank, joined, type Part, partsOf, trimmed } from './parts.ts';

type Note = (text: string) => void;

const isMarked = ({ label }: Part): boolean => label !== undefined && 'marked' in label && label.marked;

/** Less the indent of a Markdown block, where every line has it. */
function unindented(lines: string[]): string[] {
  const isIndented = lines.every((line) => /^( {4}|\t)/.test(line) || isBlank(line));
  return isIndented ? lines.map((line) => line.replace(/^( {4}|\t)/, '')) : lines;
}

function outputOf(part: Part, next: Part | undefined, outputSection: string, note: Note): string[] | undefined {
  if (part.fences[0]) return part.fences[0];
  const lines = trimmed(part.lines);
  // Codeforces keeps explanations under a heading of their own, so there all up to the next label is data.
  const kept = !isMarked(part) && (next || !lines.some(isBlank)) ? lines : withoutExplanation(lines, outputSection);
  if (!kept)
    note('a sample is left out, as nothing shows where its output ends: put a blank line there, or save the page');
  else if (kept !== lines)
    note("text after a sample's output is taken for an explanation; if it is data, put ``` lines around the output");
  return kept && unindented(kept);
}

/** The section that describes the input, or a call in the style of LeetCode, and so no text for stdin. */
function isNoData(part: Part): boolean {
  if (part.label && 'inline' in part.label && /^\w+ = /.test(part.label.inline!)) return true;
  const describes = (line: string): boolean =>
    isProse(line) && /\b(input|lines?) (contains?|consists?|is given)\b/i.test(line);
  return !isMarked(part) && part.lines.some(describes);
}

/** Fences directly under "Example": an input and an output, or both with their labels in one. */
function fencedSamples({ fences }: Part, note: Note): Sample[] {
  const labelled = fences.flatMap((fence) =>
    /^\s*(sample )?input\b/i.test(fence[0] ?? '') && !fence.some((line) => /```|~~~/.test(line))
      ? samplesOf(`Example\n${joined(fence)}`, note)
      : [],
  );
  return labelled.length > 0 || fences.length !== 2
    ? labelled
    : [{ input: joined(fences[0]!), output: joined(fences[1]!) }];
}

/** Most statements follow each input with its output; some list several inputs, then as many outputs. */
function pairedSamples(
  inputs: Part[],
  after: (offset: number) => Part | undefined,
  outputSection: string,
  note: Note,
): Sample[] {
  if (!inputs.every((_, offset) => after(offset)?.label?.kind === 'output')) {
    note('sample inputs that cannot be paired with outputs are left out');
    return [];
  }
  return inputs.flatMap((part, offset) => {
    const output = outputOf(after(offset)!, after(offset + 1), outputSection, note);
    return output ? [{ input: joined(part.fences[0] ?? unindented(trimmed(part.lines))), output: joined(output) }] : [];
  });
}

/** The samples that a statement shows, in the layouts of the common judges. */
export function samplesOf(text: string, note: Note): Sample[] {
  const parts = partsOf(text);
  const outputSection =
    parts
      .find((part) => part.label?.kind === 'output' && !isMarked(part))
      ?.lines.join('\n')
      .slice(0, 4000) ?? '';
  const samples = new Map<string, Sample>();
  // A page in two languages shows each sample twice.
  const add = (found: Sample[]): void => found.forEach((sample) => samples.set(JSON.stringify(sample), sample));
  const inputs: Part[] = [];
  let inExamples = false;
  let plainInputs = 0;
  for (const [index, part] of parts.entries()) {
    const kind = part.label?.kind;
    if (kind === 'columns') add(columnSamples(part, outputSection, note));
    if (kind === 'examples') {
      inExamples = true;
      add(fencedSamples(part, note));
    }
    if (kind !== 'input') continue;
    // A second plain "Input" over a bare fence cannot be the section that describes the input.
    const isRepeat = !isMarked(part) && plainInputs++ > 0 && part.fences.length === 1 && part.lines.every(isBlank);
    if ((!isMarked(part) && !inExamples && !isRepeat) || isNoData(part)) continue;
    inputs.push(part);
    if (parts[index + 1]?.label?.kind === 'input') continue;
    add(pairedSamples(inputs.splice(0), (offset) => parts[index + 1 + offset], outputSection, note));
  }
  return [...samples.values()];
}
