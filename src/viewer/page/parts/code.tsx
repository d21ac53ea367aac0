import { diffArrays } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { highlightedLines } from './highlight.ts';

interface Line {
  html: string;
  change?: 'added' | 'removed';
  /** Its number in the earlier text, and in this one. */
  before?: number;
  after?: number;
}

const tidy = (text: string): string => text.replaceAll('\r\n', '\n').replace(/\n$/, '');

function linesOf(text: string, language: string, earlier?: string): Line[] {
  const now = highlightedLines(tidy(text), language);
  if (earlier === undefined) return now.map((html, at) => ({ html, after: at + 1 }));
  const then = highlightedLines(tidy(earlier), language);
  let [before, after] = [0, 0];
  return diffArrays(tidy(earlier).split('\n'), tidy(text).split('\n')).flatMap(({ value, added, removed }) =>
    value.map((): Line => {
      if (removed) return { html: then[before++]!, change: 'removed', before };
      if (added) return { html: now[after++]!, change: 'added', after };
      return { html: now[after++]!, before: ++before, after };
    }),
  );
}

/** A program, highlighted. With `earlier`, as a diff from that. */
export function CodeView(props: { text: string; language: string; earlier?: string }): ReactNode {
  const { text, language, earlier } = props;
  const lines = useMemo(() => linesOf(text, language, earlier), [text, language, earlier]);
  return (
    <div className="code" tabIndex={0} role="region" aria-label="Code">
      <table>
        <tbody>
          {lines.map(({ html, change, before, after }, at) => (
            <tr key={at} className={change}>
              {earlier !== undefined && <td data-margin={before} />}
              <td data-margin={after} />
              <td data-margin={change && { added: '+', removed: '−' }[change]} />
              <td dangerouslySetInnerHTML={{ __html: html }} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
