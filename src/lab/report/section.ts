import type { Interval } from '../../projections/batch/statistics.ts';

export type Cell = string | number;

/** A share, or a difference of two. */
export type Estimate = ({ share: number | null } | { difference: number | null }) & { interval: Interval | null };

/** A part of a report, for a terminal, a Markdown file or the viewer. A section with a header and no rows is left out. */
export interface Section {
  title?: string;
  text?: string[];
  header?: string[];
  rows?: Cell[][];
  /** One for each row, for whoever can draw them. */
  estimates?: Estimate[];
}

export const isShown = ({ text, rows }: Section): boolean => (rows ? rows.length > 0 : (text?.length ?? 0) > 0);
