import { diffArrays } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { highlightedLines } from './highlight.ts';

interface Line {
  html: string;
  change?: 'added' | 'removed' | 'folded';
  /** Its number in the earlier text, and in this one. */
  before?: number;
  after?: number;
}

const context = 6;

const tidy = (text: string): string => text.replaceAll('\r\n', '\n').replace(/\n$/, '');

/** Of a stretch without a change, only the lines near one. */
function folded(lines: Line[], { isFirst, isLast }: { isFirst: boolean; isLast: boolean }): Line[] {
  const [start, end] = [isFirst ? 0 : context, lines.length - (isLast ? 0 : context)];
  if (end - start < 3) return lines;
  return lines.toSpliced(start, end - start, { html: `${end - start} unchanged lines`, change: 'folded' });
}

function linesOf(text: string, language: string, earlier?: string): Line[] {
  const now = highlightedLines(tidy(text), language);
  if (earlier === undefined) return now.map((html, at) => ({ html, after: at + 1 }));
  const then = highlightedLines(tidy(earlier), language);
  let [before, after] = [0, 0];
  const parts = diffArrays(tidy(earlier).split('\n'), tidy(text).split('\n'));
  return parts.flatMap(({ value, added, removed }, at): Line[] => {
    if (removed) return value.map(() => ({ html: then[before++]!, change: 'removed', before }));
    if (added) return value.map(() => ({ html: now[after++]!, change: 'added', after }));
    const same = value.map(() => ({ html: now[after++]!, before: ++before, after }));
    return folded(same, { isFirst: at === 0, isLast: at === parts.length - 1 });
  });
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
              <td data-margin={change && { added: '+', removed: '−', folded: '⋯' }[change]} />
              <td dangerouslySetInnerHTML={{ __html: html }} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
