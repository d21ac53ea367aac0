import type { Sample } from '../problem.ts';
import { type Label, labelOf } from './labels.ts';

type Note = (text: string) => void;

/** A label and what stands under it, up to the next label. */
interface Part {
  label?: Label;
  lines: string[];
  /** Fenced blocks, and whether prose came before the first. */
  fences: string[][];
}

/** Splits at labels. Nothing inside a fence is a label, but a fence may name itself, as in ```input. */
function partsOf(text: string): Part[] {
  const parts: Part[] = [{ lines: [], fences: [] }];
  let fence: { mark: string; indent: number; lines: string[] } | undefined;
  for (const line of text.split('\n')) {
    if (fence) {
      const mark = line.trim();
      if (mark.startsWith(fence.mark) && /^(`+|~+)$/.test(mark)) fence = undefined;
      else fence.lines.push(line.slice(0, fence.indent).trimStart() + line.slice(fence.indent));
      continue;
    }
    const [, indent, mark, info] = /^( {0,8})(`{3,}|~{3,}(?=[a-z]*\s*$))([^`]*)$/.exec(line) ?? [];
    const label = labelOf(mark ? info! : line);
    if (label && !(mark && parts.at(-1)!.label?.kind === label.kind && parts.at(-1)!.fences.length === 0)) {
      const lines = 'inline' in label ? [label.inline!] : label.kind === 'columns' ? [line] : [];
      parts.push({ label: mark && 'marked' in label ? { ...label, marked: true } : label, lines, fences: [] });
    } else if (!mark) parts.at(-1)!.lines.push(line);
    if (mark) {
      fence = { mark, indent: indent!.length, lines: [] };
      parts.at(-1)!.fences.push(fence.lines);
    }
  }
  return parts;
}

const isBlank = (line: string): boolean => line.trim() === '';

function trimmed(lines: string[]): string[] {
  const isData = (line: string): boolean => !isBlank(line) && line.trim() !== 'Copy';
  return lines.slice(Math.max(0, lines.findIndex(isData)), lines.findLastIndex(isData) + 1);
}

function isProse(line: string): boolean {
  const words = line.match(/(?<![^\s(])\p{L}\p{Ll}+(?=[\s,.:;]|$)/gu)?.length ?? 0;
  return words >= 5 || (words >= 2 && /[.:,]\s*$/.test(line)) || line.includes('。') || /^\s*(<image>|!\[)/.test(line);
}

function unindented(lines: string[]): string[] {
  const isIndented = (line: string): boolean => /^( {4}|\t)/.test(line) || isBlank(line);
  return lines.every(isIndented) ? lines.map((line) => line.replace(/^( {4}|\t)/, '')) : lines;
}

function joined(lines: string[]): string {
  return lines.map((line) => `${line.replaceAll('\u00a0', ' ')}\n`).join('');
}

/** Outside a fence nothing marks the end of an output: an explanation may follow it directly. */
function outputLines(part: Part, next: Part | undefined, note: Note): string[] {
  const lines = trimmed(part.lines);
  const isMarked = part.label && 'marked' in part.label && part.label.marked;
  if (!isMarked && next) return lines;
  if (isProse(lines[0] ?? '') && !lines.some(isBlank)) return lines;
  const mayFollowDirectly = isMarked && !isProse(lines[0] ?? '');
  const end = lines.findIndex(
    (line, index) => index > 0 && isProse(line) && (mayFollowDirectly || isBlank(lines[index - 1]!)),
  );
  if (end < 0) return lines;
  note("text after a sample's output was taken for an explanation; put the output in a ``` fence if it is not");
  return trimmed(lines.slice(0, end));
}

function dataOf(part: Part, lines: () => string[]): string {
  return joined(part.fences[0] ?? unindented(lines()));
}

/** Input and output side by side: a Markdown table, or a table copied from Kattis. */
function columnSamples({ lines: [header, ...lines], fences }: Part, note: Note): Sample[] {
  if (fences.length === 2) return [{ input: joined(fences[0]!), output: joined(fences[1]!) }];
  if (header!.includes('|')) {
    const cell = (text: string): string =>
      joined(
        text
          .replace(/<\/?(pre|code)>|`/g, '')
          .split(/<br ?\/?>/)
          .map((line) => line.trim().replaceAll('\\|', '|')),
      );
    return lines
      .map((line) =>
        line
          .trim()
          .replace(/^\||\|$/g, '')
          .split(/(?<!\\)\|/),
      )
      .filter((cells) => cells.length === 2 && !cells.every((text) => /^\s*:?-+:?\s*$/.test(text)))
      .map(([input, output]) => ({ input: cell(input!), output: cell(output!) }));
  }
  const blocks = joined(trimmed(lines).map((line) => (isBlank(line) ? '' : line))).split(/(?<=\n)\n+/);
  const [input, output, after] = blocks;
  if (input && output && (after === undefined || isProse(after.split('\n')[0]!))) return [{ input, output }];
  note('a sample is left out, as nothing shows where its input ends: put one blank line there, or save the page');
  return [];
}

/** The samples that a statement shows, in the layouts of the common judges. */
export function samplesOf(text: string, note: Note): Sample[] {
  const parts = partsOf(text);
  const samples: Sample[] = [];
  let inExamples = false;
  let plainInputs = 0;
  for (const [index, part] of parts.entries()) {
    const { label } = part;
    const next = parts[index + 1];
    if (label?.kind === 'columns') samples.push(...columnSamples(part, note));
    if (label?.kind === 'examples') {
      inExamples = true;
      if (part.fences.length === 2) samples.push({ input: joined(part.fences[0]!), output: joined(part.fences[1]!) });
      else if (part.fences.length === 1) samples.push(...samplesOf(`Example\n${joined(part.fences[0]!)}`, note));
    }
    if (label?.kind !== 'input') continue;
    const lines = trimmed(part.lines);
    // A second plain "Input" over a bare fence cannot be the section that describes the input.
    const isRepeat = !label.marked && plainInputs++ > 0 && part.fences.length === 1 && lines.length === 0;
    if (!label.marked && !inExamples && !isRepeat) continue;
    if (next?.label?.kind !== 'output') {
      if (label.marked) note('a sample input with no output is left out');
      continue;
    }
    const describesInput =
      !label.marked &&
      lines.some(isProse) &&
      lines.some((line) => /\b(input|lines?) (contains?|consists?|is given)\b/.test(line));
    const isCall = label.inline !== undefined && /^\w+ = /.test(label.inline);
    if (describesInput || isCall) continue;
    samples.push({
      input: dataOf(part, () => lines),
      output: dataOf(next, () => outputLines(next, parts[index + 2], note)),
    });
  }
  // A page in two languages shows each sample twice.
  return [...new Map(samples.map((sample) => [JSON.stringify(sample), sample])).values()];
}
