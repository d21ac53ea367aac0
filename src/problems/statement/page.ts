import { UsageError } from '../../errors.ts';
import { type Element, findAll, hasClass, parseMarkup } from '../files/markup.ts';
import type { Draft, Reading } from '../reading.ts';
import { pageText } from './page-text.ts';
import { Fences } from './parts.ts';
import { statedLimits } from './stated-limits.ts';
import { readStatement } from './statement.ts';

/** Where a page keeps its statement, most specific first: AtCoder, Codeforces, Kattis, then any site. */
const holders: ((element: Element) => boolean)[] = [
  (element) => hasClass(element, 'lang-en') && findAll(element, ({ name }) => name === 'section').length > 0,
  (element) => element.attributes.id === 'task-statement',
  (element) => hasClass(element, 'problem-statement', 'problembody') || element.attributes.id === 'problem-body',
  ({ name }) => name === 'main',
];

function titleOf(page: Element): string | undefined {
  const [heading] = [
    ...findAll(page, (element) => hasClass(element, 'header')).flatMap((header) =>
      findAll(header, (element) => hasClass(element, 'title')),
    ),
    ...findAll(page, (element) => element.name === 'span' && hasClass(element, 'h2')),
    ...findAll(page, ({ name }) => name === 'h1').reverse(),
    ...findAll(page, ({ name }) => name === 'title'),
  ];
  return heading && (pageText(heading).replace(/^## /, '').split('\n')[0] || undefined);
}

/** A saved web page. The limits and the title may stand outside the statement, in a header or a sidebar. */
export function readPage(html: string, reading: Reading): Draft {
  const page = parseMarkup(html, 'html');
  const found = holders.map((matches) => findAll(page, matches)).find((elements) => elements.length > 0) ?? [page];
  if (found.length > 1 && hasClass(found[0]!, 'problem-statement')) {
    throw new UsageError(`the page holds ${found.length} problems; save the page of one`);
  }
  const draft = readStatement(pageText(found[0]!), reading);
  const { timeLimitMs, memoryLimitMb } = draft;
  const limits = statedLimits(pageText(page), { ...reading.options, timeLimitMs, memoryLimitMb });
  return { ...draft, ...limits, title: titleOf(page), format: 'web page' };
}

/** Markdown that has blocks of HTML, as scrapers leave them, with those turned into Markdown too. */
export function withoutMarkup(markdown: string): string {
  const fences = new Fences();
  const lines: string[] = [];
  let block: { name: string; depth: number; start: number } | undefined;
  for (const line of markdown.split('\n')) {
    const name =
      !block && fences.step(line) === 'outside' ? /^<(div|table|pre|p|ul|ol)[ >]/.exec(line)?.[1] : undefined;
    if (name) block = { name, depth: 0, start: lines.length };
    lines.push(line);
    if (!block) continue;
    for (const [, slash, tag] of line.matchAll(/<(\/?)([a-z]+)[ >]/g))
      if (tag === block.name) block.depth += slash ? -1 : 1;
    if (block.depth > 0) continue;
    const html = lines.splice(block.start).join('\n');
    // Bare tags may be a sample of a problem about markup.
    lines.push(/<pre\b|<p>|class="/.test(html) ? pageText(parseMarkup(html, 'html')) : html);
    block = undefined;
  }
  return lines.join('\n');
}
