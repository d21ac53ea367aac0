import katex from 'katex';
import MarkdownIt, { type StateInline } from 'markdown-it';
import { highlighted } from './highlight.ts';

const longestFormula = 2000;

/** Codeforces writes $$$x$$$ and $$$$$$x$$$$$$. Longer marks come first, since they start with the shorter. */
const delimiters = [
  { open: '$$$$$$', close: '$$$$$$', displayMode: true },
  { open: '$$$', close: '$$$', displayMode: false },
  { open: '$$', close: '$$', displayMode: true },
  { open: '$', close: '$', displayMode: false },
  { open: '\\[', close: '\\]', displayMode: true },
  { open: '\\(', close: '\\)', displayMode: false },
];

function formula(state: StateInline, isSilent: boolean): boolean {
  const delimiter = delimiters.find(({ open }) => state.src.startsWith(open, state.pos));
  if (!delimiter) return false;
  const { open, close, displayMode } = delimiter;
  const start = state.pos + open.length;
  const rest = state.src.slice(start, Math.min(state.posMax, start + longestFormula));
  const tex = rest.slice(0, Math.max(0, rest.indexOf(close)));
  // Prices are no formula: "$5 and $7", "5$ or 7$", "$5-$7".
  const isMoney = open === '$' && (tex.trim() !== tex || /\d/.test(rest.charAt(tex.length + 1)));
  if (tex === '' || isMoney) return false;
  if (!isSilent) {
    const options = { displayMode, throwOnError: false, strict: false, maxSize: 20, errorColor: 'inherit' };
    state.push('html_inline', '', 0).content = katex.renderToString(tex, options);
  }
  state.pos = start + tex.length + close.length;
  return true;
}

/** Data sets keep TeX's scripts but drop its dollars: a_i, 10^9, 2^{k - 1}. A name such as max_sum has none. */
const bareScript = /(?<=(?:^|[^\p{L}_])\p{L}|[\d)])([_^])(?:\{([^{}]{1,40})\}|(-?\d+|\p{L}{1,2})(?![\p{L}_]))/gu;

// With `html` off, any markup in the text is escaped. A picture would come from another host.
const markdown = new MarkdownIt({ html: false, breaks: true, highlight: highlighted }).disable(['image', 'lheading']);
markdown.inline.ruler.before('escape', 'formula', formula);
const { escapeHtml } = markdown.utils;
const { rules } = markdown.renderer;
rules.text = (tokens, at) =>
  escapeHtml(tokens[at]!.content).replaceAll(bareScript, (_, mark: string, braced?: string, bare?: string) =>
    mark === '_' ? `<sub>${braced ?? bare}</sub>` : `<sup>${braced ?? bare}</sup>`,
  );
// In a statement a star is more often a product or a cell of a grid than an emphasis, so it stays.
rules.em_open = rules.em_close = (tokens, at) => tokens[at]!.markup;
rules.hr = (tokens, at) => `<p>${tokens[at]!.markup}</p>`;

/** Markdown with mathematics, as HTML that holds no markup of the text's own. */
export const rendered = (text: string): string => markdown.render(text);
