import hljs from 'highlight.js/lib/core';
import cpp from 'highlight.js/lib/languages/cpp';
import python from 'highlight.js/lib/languages/python';
import yaml from 'highlight.js/lib/languages/yaml';

for (const [name, grammar] of Object.entries({ cpp, python, yaml })) hljs.registerLanguage(name, grammar);
hljs.registerAliases(['c'], { languageName: 'cpp' });
hljs.registerLanguage('plain', () => ({ contains: [] }));

/** A grammar's time grows with the square of a line's length, and a line this long is data, not code. */
const longestLine = 2000;

/** As HTML, in which the code itself is escaped. */
export function highlighted(code: string, language: string): string {
  const isCode = hljs.getLanguage(language) && code.split('\n').every((line) => line.length <= longestLine);
  return hljs.highlight(code, { language: isCode ? language : 'plain' }).value;
}

/** The same line by line. A token of several lines is closed and opened again at each break. */
export function highlightedLines(code: string, language: string): string[] {
  const open: string[] = [];
  return highlighted(code, language)
    .split('\n')
    .map((line) => {
      const reopened = open.join('');
      for (const [tag] of line.matchAll(/<\/?span[^>]*>/g)) {
        if (tag === '</span>') open.pop();
        else open.push(tag);
      }
      return reopened + line + '</span>'.repeat(open.length);
    });
}
