import type { CSSProperties, ReactNode } from 'react';
import { Link } from 'wouter';
import { duration } from '../../../lab/report/wording.ts';
import type { Span } from '../../../lab/run-report/timeline.ts';
import { capitalised, clock } from '../format.ts';
import { queryOf, useQuery } from '../location.ts';
import { Choice, Empty, Panel } from '../parts/frame.tsx';
import { Mark, roleColours, roles } from '../parts/marks.tsx';
import type { TabProps } from './tab.ts';

/** In percent of the lane. */
const narrowest = 1.1;
const narrowestCutLabel = 7;
const characterWidth = 0.6;

interface Scale {
  at: (ms: number) => number;
  ticks: number[];
}

/** By time, or with equal room between one moment and the next, so that quick steps show too. */
function scaleOf(spans: Span[], isEven: boolean): Scale {
  const moments = [...new Set([0, ...spans.flatMap(({ startMs, endMs }) => [startMs, endMs])])].sort((a, b) => a - b);
  const last = moments.at(-1) || 1;
  const room = 100 - (spans.some(({ seq }) => seq === null) ? 12 : narrowest);
  if (isEven) {
    const ticks = moments.filter((_, place) => place % Math.ceil(moments.length / 8) === 0);
    return { at: (ms) => (room * moments.indexOf(ms)) / Math.max(1, moments.length - 1), ticks };
  }
  const steps = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60, 120, 300, 600, 1800].map((seconds) => seconds * 1000);
  const step = steps.find((ms) => last / ms <= 10) ?? last / 10;
  const ticks = Array.from({ length: Math.ceil((0.97 * last) / step) }, (_, place) => place * step);
  return { at: (ms) => (room * ms) / last, ticks };
}

/** Each span goes in the first row of its lane that has room for it. */
function placed(spans: Span[], { at }: Scale): { span: Span; left: number; width: number; row: number }[] {
  const ends: number[] = [];
  return spans
    .toSorted((one, other) => one.startMs - other.startMs)
    .map((span) => {
      const left = at(span.startMs);
      const width = Math.max(narrowest, (span.seq === null ? 100 : at(span.endMs)) - left);
      const row = [...ends, 0].findIndex((end) => end <= left + 1e-6);
      ends[row] = left + width;
      return { span, left, width, row };
    });
}

function targetOf({ subject }: Span, href: TabProps['href']): string | undefined {
  if (!subject) return undefined;
  if (subject.of === 'routing') return href('why') + queryOf({ routing: subject.id });
  return subject.of === 'hack' ? href('hacks') : href(`${subject.of}s`, subject.id);
}

function lengthOf({ kind, seq, startMs, endMs }: Span): string {
  if (seq === null) return 'awaited';
  return kind === 'moment' ? '' : duration((endMs - startMs) / 1000);
}

function Lane({ spans, scale, href }: { spans: Span[]; scale: Scale; href: TabProps['href'] }): ReactNode {
  const bars = placed(spans, scale);
  return (
    <div className="lane" style={{ '--rows': 1 + Math.max(0, ...bars.map(({ row }) => row)) } as CSSProperties}>
      {scale.ticks.map((ms) => (
        <i key={ms} style={{ left: `${scale.at(ms)}%` }} />
      ))}
      {bars.map(({ span, left, width, row }, at) => {
        const target = targetOf(span, href);
        const text = span.text.replace('model call: ', '');
        // A label goes inside its bar or after it, whichever has more room.
        const roomAfter = (bars.slice(at + 1).find((next) => next.row === row)?.left ?? 100) - left - width;
        const needed = (text.length + 2) * characterWidth;
        const isInside = width >= Math.min(roomAfter, needed);
        const room = isInside ? width : roomAfter;
        const look = {
          className: 'bar',
          style: { left: `${left}%`, width: `${width}%`, '--row': row, '--room': room / width } as CSSProperties,
          title: `${span.text}\n${lengthOf(span)}`.trim(),
          children: (
            <span
              className={`span ${span.kind}${span.isSetback ? ' setback' : ''}${span.seq === null ? ' awaited' : ''}`}
            >
              {room >= Math.min(narrowestCutLabel, needed) && (
                <span className={isInside ? 'label' : 'label after'}>{text}</span>
              )}
            </span>
          ),
        };
        // The story below has the same links, for the keyboard.
        return target ? <Link key={at} href={target} tabIndex={-1} {...look} /> : <span key={at} {...look} />;
      })}
    </div>
  );
}

function Story({ spans, href }: { spans: Span[]; href: TabProps['href'] }): ReactNode {
  return (
    <ol className="story">
      {spans.map((span, at) => {
        const target = targetOf(span, href);
        return (
          <li key={at} className={span.isSetback ? 'loss' : span.kind === 'call' ? 'quiet' : undefined}>
            <span className="quiet numeric">{clock(span.endMs)}</span>
            <Mark word={span.role} />
            <span>{target ? <Link href={target}>{span.text}</Link> : span.text}</span>
            <span className="quiet numeric">{lengthOf(span)}</span>
          </li>
        );
      })}
    </ol>
  );
}

export function Timeline({ report: { timeline }, href }: TabProps): ReactNode {
  const { values, set } = useQuery();
  if (timeline.length === 0) return <Empty title="Nothing has happened yet" />;
  const scale = scaleOf(timeline, values.scale === 'steps');
  const aside = (
    <>
      <span className="legend" data-accent-color="gray">
        <span className="span call" /> model call <span className="span work" /> compiling and judging
        <span className="span moment" /> result or lesson <span className="span work setback" /> setback
      </span>
      <Choice
        label="Scale"
        options={{ time: 'By time', steps: 'By step' }}
        value={values.scale ?? 'time'}
        onChange={(chosen) => set({ scale: chosen })}
      />
    </>
  );
  return (
    <>
      <Panel title="Timeline" aside={aside}>
        <div className="timeline">
          {roles.map((role) => (
            <div key={role} role="group" aria-label={role} data-accent-color={roleColours[role]}>
              <strong>{capitalised(role)}</strong>
              <Lane spans={timeline.filter((span) => span.role === role)} scale={scale} href={href} />
            </div>
          ))}
          <div>
            <span />
            <div className="ticks">
              {scale.ticks.map((ms) => (
                <span key={ms} style={{ left: `${scale.at(ms)}%` }}>
                  {clock(ms)}
                </span>
              ))}
            </div>
          </div>
        </div>
      </Panel>
      <Panel title="What happened">
        <Story spans={timeline} href={href} />
      </Panel>
    </>
  );
}
