import type { ReactNode } from 'react';
import type { Estimate } from '../../../lab/report/section.ts';
import { percent, points, span } from '../../../lab/report/wording.ts';

/** A share on a scale from 0 to 1, or a difference on one from −1 to 1, with its interval. */
export function IntervalBar(estimate: Estimate): ReactNode {
  const isShare = 'share' in estimate;
  const value = isShare ? estimate.share : estimate.difference;
  if (value === null || estimate.interval === null) return null;
  const [low, high] = estimate.interval;
  const at = (point: number): number => 100 * (isShare ? point : (point + 1) / 2);
  const colour = isShare ? 'indigo' : low > 0 ? 'green' : high < 0 ? 'red' : 'gray';
  const format = isShare ? percent : points;
  const label = `${format(value)}, 95% interval ${span(estimate.interval, format)}`;
  return (
    <span
      className={`interval${isShare ? '' : ' centred'}`}
      role="img"
      aria-label={label}
      title={label}
      data-accent-color={colour}
    >
      <span style={{ left: `${at(low)}%`, right: `${100 - at(high)}%` }} />
      <b style={{ left: `${at(value)}%` }} />
    </span>
  );
}
