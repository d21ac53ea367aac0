import { UsageError } from '../../errors.ts';
import { type Element, findAll, hasClass, parseMarkup } from '../files/markup.ts';
import type { Draft, Reading } from '../reading.ts';
import { pageText } from './page-text.ts';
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

/** Markdown whose sample tables and blocks were left as HTML, with those turned into Markdown too. */
export function withoutMarkup(markdown: string): string {
  const pieces = markdown.split(/(<\/?(?:table|pre)\b[^<>]{0,200}>)/i);
  let [text, held, depth] = ['', '', 0];
  for (const [index, piece] of pieces.entries()) {
    const step = index % 2 === 0 ? 0 : piece[1] === '/' ? -1 : 1;
    if (depth === 0 && step < 1) text += piece;
    else {
      held += piece;
      if ((depth += step) === 0) [text, held] = [`${text}\n${pageText(parseMarkup(held, 'html'))}\n`, ''];
    }
  }
  return text + held;
}
