import { excerpt } from '../../excerpt.ts';
import { MalformedReply } from './malformed.ts';

export interface PatchBlock {
  search: string;
  replace: string;
}

type Span = [start: number, end: number];

const mostBlocks = 100;
const shape = 'Each block is a line "<<<<<<< SEARCH", the old lines, "=======", the new lines, and ">>>>>>> REPLACE".';

function markerOn(line: string): 'search' | 'divider' | 'replace' | undefined {
  const text = line.trim();
  if (/^<{4,9} ?SEARCH>?$/i.test(text)) return 'search';
  if (/^>{4,9} ?REPLACE(```)?$/i.test(text)) return 'replace';
  return /^={4,9}$/.test(text) ? 'divider' : undefined;
}

/** The SEARCH/REPLACE blocks of an answer, in or out of fences. */
export function patchIn(answer: string): PatchBlock[] {
  const blocks: PatchBlock[] = [];
  let sides: string[][] = [];
  const broken = (fault: string): MalformedReply =>
    new MalformedReply(`Block ${blocks.length + 1} of your patch ${fault}. ${shape} Send the whole patch again.`);

  for (const line of answer.split(/\r?\n/)) {
    const marker = markerOn(line);
    if (marker === 'search') {
      if (sides.length > 0) throw broken('is not closed');
      sides = [[]];
    } else if (marker === 'replace') {
      const [search, replace, extra] = sides;
      if (!search) throw broken('has no SEARCH line');
      if (!replace || extra) throw broken('needs exactly one ======= line');
      blocks.push({ search: search.join('\n'), replace: replace.join('\n') });
      sides = [];
    } else if (marker === 'divider' && sides.length > 0) sides.push([]);
    else if (!/^\s*```[\w+]*\s*$/.test(line)) sides.at(-1)?.push(line);
  }
  if (sides.length > 0) throw broken('is not closed');
  if (blocks.length > mostBlocks)
    throw new MalformedReply(`Your patch has more than ${mostBlocks} blocks. Send the whole program instead.`);
  return blocks;
}

/** Where `pattern` starts in `text`, overlaps included (Knuth–Morris–Pratt, so that repetitive code stays linear). */
function occurrences(text: ArrayLike<string>, pattern: ArrayLike<string>): number[] {
  const border = new Int32Array(pattern.length + 1).fill(-1, 0, 1);
  const extend = (matched: number, next: string | undefined): number => {
    while (matched >= 0 && pattern[matched] !== next) matched = border[matched]!;
    return matched + 1;
  };
  for (let at = 0; at < pattern.length; at++) border[at + 1] = extend(border[at]!, pattern[at]);
  const starts: number[] = [];
  for (let at = 0, matched = 0; at < text.length; at++) {
    matched = extend(matched, text[at]);
    if (matched === pattern.length) starts.push(at + 1 - matched);
  }
  return starts;
}

/** A match never begins or ends inside a word: `x = 0;` is not found in `max = 0;`. */
function exactSpans(source: string, search: string): Span[] {
  const splitsWord = (at: number): boolean => at > 0 && /^\w\w/.test(source.slice(at - 1, at + 1));
  return occurrences(source, search)
    .map((start): Span => [start, start + search.length])
    .filter((span) => !span.some(splitsWord));
}

/** Whole lines, with their outer whitespace and the blank lines between them ignored. */
function looseSpans(source: string, search: string): Span[] {
  const linesOf = (text: string): RegExpExecArray[] => [...text.matchAll(/.+/g)].filter(([line]) => line.trim() !== '');
  const trimmed = (lines: RegExpExecArray[]): string[] => lines.map(([line]) => line.trim());
  const [lines, wanted] = [linesOf(source), linesOf(search)];
  return occurrences(trimmed(lines), trimmed(wanted)).map((first) => {
    const last = lines[first + wanted.length - 1]!;
    return [lines[first]!.index, last.index + last[0].length];
  });
}

function onlySpan(source: string, search: string, number: number): Span {
  const refused = (fault: string, remedy: string): MalformedReply =>
    new MalformedReply(
      `The SEARCH text of block ${number} ${fault}, so no block was applied. ${remedy} Send the whole patch again.` +
        (search.trim() && `\nThat text was:\n${excerpt(search, 400)}`),
    );
  if (search.trim() === '')
    throw refused('is empty', 'To insert code, search for the line next to it and repeat that line.');
  const exact = exactSpans(source, search);
  const spans = exact.length > 0 ? exact : looseSpans(source, search);
  if (spans.length > 1)
    throw refused(`matches ${spans.length} places`, 'Include enough neighbouring lines to make it unique.');
  if (spans[0]) return spans[0];
  const after = number > 1 ? ' as the earlier blocks leave it' : '';
  throw refused(`is not in the program${after}`, 'Copy the lines exactly from the current program.');
}

/** The source after every block, in order. It throws unless each block matches exactly one place and something changes. */
export function applyPatch(source: string, blocks: PatchBlock[]): string {
  const newline = source.includes('\r\n') ? '\r\n' : '\n';
  const patched = blocks.reduce((text, { search, replace }, at) => {
    const [start, end] = onlySpan(text, search.replace(/\r?\n/g, newline), at + 1);
    return text.slice(0, start) + replace.replace(/\r?\n/g, newline) + text.slice(end);
  }, source);
  if (patched === source)
    throw new MalformedReply(`Your patch changes nothing. Send one that fixes the fault. ${shape}`);
  if (patched.trim() === '') throw new MalformedReply('Your patch deletes the whole program. Send one that fixes it.');
  return patched;
}
