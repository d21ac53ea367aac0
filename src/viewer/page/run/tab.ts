import type { RunReport } from '../../../lab/run-report.ts';

export interface TabProps {
  report: RunReport;
  /** The program, test or call that the address names. */
  item?: string;
  /** The address of a tab of this run, and of an item in it. */
  href: (tab: string, ...item: string[]) => string;
}
