import type { Sample } from '../problem.ts';
import { isProse } from './explanation.ts';
import { isBlank, joined, type Part, trimmed } from './parts.ts';

function tableSamples(lines: string[]): Sample[] {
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
    .filter(
      (cells) => cells.length === 2 && !cells.every((text) => /^:?-+:?$/.test(text.trim()) && text.includes('--')),
    )
    .map(([input, output]) => ({ input: cell(input!), output: cell(output!) }));
}

/** Typed, or copied from a PDF, with the output to the right of the input. */
function sideBySide(lines: string[]): Sample | undefined {
  const gap = /(?<=\S)(\t| {4})[ \t]*(?=\S)/.exec(lines[0] ?? '');
  if (!gap) return undefined;
  const column = gap.index + gap[0].length;
  const cut = (line: string): number => (gap[0].includes('\t') ? `${line}\t`.indexOf('\t') : column);
  const side = (part: (line: string) => string): string => joined(trimmed(lines.map((line) => part(line).trim())));
  return { input: side((line) => line.slice(0, cut(line))), output: side((line) => line.slice(cut(line))) };
}

function promisesOneLine(outputSection: string): boolean {
  return (
    /\b(a single|one) (line|integer|number|word)\b/i.test(outputSection) &&
    !/\b(each|every|per|lines|then|followed|next|second)\b/i.test(outputSection)
  );
}

/** Samples under a heading of two columns. A browser copies Kattis's table with nothing between input and output. */
export function columnSamples(
  { lines: [header, ...rest], fences }: Part,
  outputSection: string,
  note: (text: string) => void,
): Sample[] {
  if (fences.length === 2) return [{ input: joined(fences[0]!), output: joined(fences[1]!) }];
  if (header!.includes('|')) return tableSamples(rest);
  const lines = trimmed(rest).map((line) => (isBlank(line) ? '' : line));
  const typed = sideBySide(lines);
  if (typed) return [typed];
  const blocks = joined(lines).split(/(?<=\n)\n+/);
  const end = blocks.findIndex((block, index) => index > 0 && isProse(block.split('\n')[0]!));
  const [input = '', output, more] = end < 0 ? blocks : blocks.slice(0, end);
  if (output !== undefined && more === undefined) return [{ input, output }];
  const only = input.split('\n').slice(0, -1);
  if (output === undefined && (only.length === 2 || (only.length > 2 && promisesOneLine(outputSection)))) {
    if (only.length > 2) note("a sample's last line is taken for its output, since the statement asks for one line");
    return [{ input: joined(only.slice(0, -1)), output: joined(only.slice(-1)) }];
  }
  note('a sample is left out, as nothing shows where its input ends: put one blank line there, or save the page');
  return [];
}
