import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { expect, test } from 'vitest';
import { highlightedLines } from '../../src/viewer/page/parts/highlight.ts';
import { rendered } from '../../src/viewer/page/parts/markdown.ts';

function read(html: string) {
  const found = { text: '', names: [] as string[], attributes: [] as string[] };
  new Parser({
    ontext: (text) => void (found.text += text),
    onopentagname: (name) => void found.names.push(name),
    onattribute: (name, value) => void found.attributes.push(`${name}=${value}`),
  }).end(html);
  return found;
}

const formulasIn = (text: string) => [...rendered(text).matchAll(/x-tex">(.*?)</gs)].map(([, tex]) => tex);

test.each(['$x_1$', '$$x_1$$', '$$$x_1$$$', '$$$$$$x_1$$$$$$', '\\(x_1\\)', '\\[x_1\\]'])('%s is a formula', (text) => {
  expect(formulasIn(`Take ${text} and ${text}.`)).toEqual(['x_1', 'x_1']);
});

test.each([
  'It costs $5 and then $7.',
  'Pay 5$ or 7$, or $5-$7.',
  'Print a*b*c for max_sum and __int128.',
  '*.*\n.*.\n***',
  'a <b> c &lt d',
])('%j keeps every character', (text) => {
  expect(read(rendered(text)).text.trim()).toBe(text);
});

test('scripts without dollars are raised and lowered, and code is left alone', () => {
  expect(rendered('a_i ≤ 10^9 < 2^{k - 1}')).toBe('<p>a<sub>i</sub> ≤ 10<sup>9</sup> &lt; 2<sup>k - 1</sup></p>\n');
  expect(rendered('`a_i $x$`')).toBe('<p><code>a_i $x$</code></p>\n');
});

const pieces = [
  '<script>',
  '</span>',
  '<img src=x onerror=y>',
  '![a](//b)',
  '[a](javascript:b)',
  '\\href{javascript:b}{c}',
  '$',
  '```',
  'cpp',
  '\n',
  '/*',
  '*/',
  '"',
  '^{',
  '}',
  'x',
  '&',
  ' ',
];
const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }).map((parts) => parts.join(''));

test('no text becomes a script, a picture or a handler', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const { names, attributes } = read(rendered(text));
      expect(names.filter((name) => name === 'script' || name === 'img')).toEqual([]);
      expect(attributes.filter((attribute) => /^(on|src|href=javascript)/.test(attribute))).toEqual([]);
    }),
    { numRuns: 500 },
  );
});

test('each highlighted line holds its own text, in spans that it closes itself', () => {
  fc.assert(
    fc.property(hostile, (code) => {
      const lines = highlightedLines(code, 'cpp');
      expect(lines.map((line) => read(line).text)).toEqual(code.split('\n'));
      for (const line of lines) expect(line.split('<span').length).toBe(line.split('</span').length);
    }),
  );
});
