export interface FencedBlock {
  /** In lower case; empty for an untagged block. */
  language: string;
  /** The rest of the info string. */
  label: string;
  /** The nearest non-blank line before the block, outside fences. */
  heading: string;
  /** Each line ends in \n. */
  body: string;
}

interface Fence {
  indent: number;
  marks: string;
  info: string;
}

function fenceOn(line: string): Fence | undefined {
  const [opening, indent = '', marks = ''] = /^([ \t]*)(`{3,}|~{3,})/.exec(line) ?? [];
  if (opening === undefined) return undefined;
  const info = line.slice(opening.length).trim();
  // ```x``` is inline code, and ~~~^~~ is a compiler's underline.
  return /[`~^]/.test(info) ? undefined : { indent: indent.length, marks, info };
}

const gluedCloser = /^(\})(```)[ \t]*$/gm;

const lastText = (lines: string[]): string => lines.findLast((line) => line.trim() !== '')?.trim() ?? '';
const joined = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

/** C++ whose opening fence is missing: from the first directive to the last line that ends a block. */
function unfencedCode(prose: string[]): FencedBlock | undefined {
  const start = prose.findIndex((line) => /^#(include ?[<"]|pragma |define )/.test(line));
  const end = prose.findLastIndex((line) => /^(\}|.*\bmain ?\(.*\}$)/.test(line.slice(0, 1000).trimEnd()));
  if (start < 0 || end < start) return undefined;
  const heading = lastText(prose.slice(0, start));
  return { language: '', label: '', heading, body: joined(prose.slice(start, end + 1)) };
}

/**
 * The code blocks of a Markdown answer, in order. Fences count only at the start of a line. Models drop fences, so a block also
 * ends at the next opening fence or at the end of the answer, and bare C++ counts as an untagged block.
 */
export function fencedBlocks(answer: string): FencedBlock[] {
  const blocks: FencedBlock[] = [];
  let open: Fence | undefined;
  let heading = '';
  let lines: string[] = [];

  function endBlock({ info, indent }: Fence): void {
    const [tag = '', language = ''] = /^([\w+#-]*)[\s:,]*/.exec(info) ?? [];
    const margin = new RegExp(`^[ \\t]{0,${indent}}`);
    const body = joined(indent === 0 ? lines : lines.map((line) => line.replace(margin, '')));
    blocks.push({ language: language.toLowerCase(), label: info.slice(tag.length), heading, body });
    heading = '';
  }

  /** Says whether the prose ends in code. */
  function endProse(): boolean {
    const code = unfencedCode(lines);
    if (code) blocks.push(code);
    heading = lastText(lines);
    return code !== undefined && code.body.trimEnd().endsWith(heading);
  }

  for (const line of answer.trimEnd().replace(gluedCloser, '$1\n$2').split(/\r?\n/)) {
    const fence = fenceOn(line);
    if (!fence || (open && !fence.marks.startsWith(open.marks))) {
      lines.push(line);
      continue;
    }
    if (!open) open = endProse() && fence.info === '' ? undefined : fence;
    else {
      // An untagged fence that runs into a tagged one was a stray closer, and what followed it was prose.
      if (open.info === '' && fence.info !== '') endProse();
      else endBlock(open);
      open = fence.info === '' ? undefined : fence;
    }
    lines = [];
  }
  if (!open) endProse();
  else if (lastText(lines) !== '') endBlock(open);
  return blocks;
}
