import { type Element, findAll, hasClass, textIn } from '../files/markup.ts';

const unseen = new Set([
  'head',
  'script',
  'style',
  'nav',
  'footer',
  'button',
  'select',
  'textarea',
  'noscript',
  'svg',
  'template',
  'annotation',
]);
/** Copy buttons, and the drawn form of formulas whose source is in the page too. */
const unseenClasses = [
  'input-output-copier',
  'btn-copy',
  'div-btn-copy',
  'btn',
  'MathJax',
  'MathJax_Preview',
  'MathJax_Display',
  'MathJax_SVG',
  'MathJax_CHTML',
  'MJXc-display',
  'katex-html',
  'source-code-for-copy',
  'illustration',
];
const blocks = new Set([
  'p',
  'div',
  'section',
  'article',
  'ul',
  'ol',
  'dl',
  'dt',
  'dd',
  'table',
  'center',
  'blockquote',
  'figure',
  'hr',
]);

/** Keeps the spaces and line ends of a `pre` away from the tidying of the text around it. */
const protect = (text: string): string =>
  text.replaceAll(' ', '\u0001').replaceAll('\n', '\u0002').replaceAll('\t', '\u0003');
const restore = (text: string): string =>
  text.replaceAll('\u0001', ' ').replaceAll('\u0002', '\n').replaceAll('\u0003', '\t');

function formulaOf(element: Element): string | undefined {
  if (element.name === 'script' && element.attributes.type?.startsWith('math/tex')) return textIn(element);
  if (element.name === 'var' || hasClass(element, 'katex')) {
    const [source] = findAll(element, ({ name }) => name === 'annotation');
    return source ? textIn(source) : element.children.map(inline).join('').replaceAll('$', '');
  }
  return undefined;
}

const isUnseen = (element: Element): boolean => unseen.has(element.name) || hasClass(element, ...unseenClasses);

function preformatted(node: Element | string): string {
  if (typeof node === 'string') return node;
  const formula = formulaOf(node);
  if (formula !== undefined) return formula;
  if (isUnseen(node)) return '';
  const text = node.name === 'br' ? '\n' : node.children.map(preformatted).join('');
  // Codeforces wraps each line of a sample in a div, and AtCoder's highlighter in a list item.
  return (node.name === 'div' || node.name === 'li') && !text.endsWith('\n') ? `${text}\n` : text;
}

function fenced(element: Element): string {
  const text = preformatted(element).replace(/^\n/, '').trimEnd();
  const fence = text.includes('```') ? '~~~~' : '```';
  return `\n\n${protect(`${fence}\n${text && `${text}\n`}${fence}`)}\n\n`;
}

function tableText(table: Element): string {
  const isCell = ({ name }: Element): boolean => name === 'td' || name === 'th';
  const rows = findAll(table, ({ name }) => name === 'tr').map((row) => findAll(row, isCell).map(inline));
  const [header = [], ...body] = rows;
  if (!body.flat().some((cell) => cell.includes('\u0002'))) {
    return `\n\n${rows.map((cells) => `| ${cells.map((cell) => cell.trim()).join(' | ')} |`).join('\n')}\n\n`;
  }
  // Samples side by side: each cell goes under its column's heading.
  const heading = (column: number): string => (header[column] ?? '').trim().slice(0, 80);
  const cells = body.flatMap((row) => row.map((cell, column) => `\n\n### ${heading(column)}\n\n${cell}`));
  const isSamples = header.length === 2 && header.every((cell) => cell.trim().length < 80);
  return isSamples
    ? `${/sample/i.test(heading(0)) ? '' : '\n\n### Examples'}${cells.join('')}`
    : rows.flat().join('\n\n');
}

const mathJoints: Record<string, string[]> = { msup: ['^'], msub: ['_'], msubsup: ['_', '^'], mfrac: ['/'] };

function inline(node: Element | string): string {
  if (typeof node === 'string') return node.replace(/\s+/g, ' ');
  const { name } = node;
  const formula = formulaOf(node);
  if (formula !== undefined) return `$${formula.trim()}$`;
  if (isUnseen(node)) return '';
  if (name === 'br') return '\n';
  if (name === 'img') return '<image>';
  if (name === 'pre') return fenced(node);
  if (name === 'table') return tableText(node);
  const parts = node.children.map(inline);
  if (Object.hasOwn(mathJoints, name)) {
    return parts
      .filter((part) => part.trim())
      .map((part, index) => `${mathJoints[name]![index - 1] ?? ''}{${part}}`)
      .join('');
  }
  const text = parts.join('');
  if (name === 'sup' || name === 'sub') return `${name === 'sup' ? '^' : '_'}{${text}}`;
  if (name === 'li') return `\n- ${text.trim()}`;
  if (hasClass(node, 'property-title')) return `${text}: `;
  if (/^h[1-6]$/.test(name) || hasClass(node, 'title', 'section-title', 'h2')) return `\n\n## ${text.trim()}\n\n`;
  return blocks.has(name) ? `\n\n${text}\n\n` : text;
}

/** An element as Markdown, with formulas as TeX and a mark where each picture was. */
export function pageText(element: Element): string {
  const lines = inline(element).replaceAll('$$$', '$').replace(/ +/g, ' ').split('\n');
  return restore(
    lines
      .map((line) => line.trim())
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
  );
}
