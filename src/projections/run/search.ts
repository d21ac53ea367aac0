import * as z from 'zod';
import type { RunEntry } from './index-of-runs.ts';

const measures = {
  started: ({ before }: RunEntry): number => before.seq,
  calls: ({ spend }: RunEntry): number => spend.calls,
  tokens: ({ spend: { tokens } }: RunEntry): number => tokens.prompt + tokens.completion,
  cost: ({ spend }: RunEntry): number => spend.cost ?? -1,
  time: ({ spend }: RunEntry): number => spend.ms,
};
export type RunMeasure = keyof typeof measures;

export const RunSearch = z.strictObject({
  /** Words that must all occur in the run's id, its problem's id or its title, in any case. */
  q: z.string().default(''),
  status: z.enum(['verified', 'unverified', 'failed', 'stopped', 'unfinished']).optional(),
  goal: z.enum(['solve', 'hack', 'tests']).optional(),
  batch: z.string().optional(),
  sort: z.enum(Object.keys(measures) as RunMeasure[]).default('started'),
  order: z.enum(['descending', 'ascending']).default('descending'),
  offset: z.coerce.number().int().nonnegative().default(0),
  limit: z.coerce.number().int().positive().max(1000).default(200),
});
export type RunSearch = z.infer<typeof RunSearch>;

export interface FoundRuns {
  /** In the home, found or not. */
  total: number;
  found: number;
  /** Of the runs that meet every condition but the status. */
  byStatus: Partial<Record<RunEntry['status'], number>>;
  offset: number;
  runs: Omit<RunEntry, 'before'>[];
}

export function searchRuns(index: Map<string, RunEntry>, search: RunSearch): FoundRuns {
  const { status, goal, batch, offset, limit } = search;
  const words = search.q.toLowerCase().match(/\S+/g) ?? [];
  const hasWords = ({ run, problemId, title = '' }: RunEntry): boolean => {
    const text = `${run} ${problemId} ${title}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const byStatus: FoundRuns['byStatus'] = {};
  const found: RunEntry[] = [];
  for (const entry of index.values()) {
    if ((goal && entry.goal !== goal) || (batch && entry.batch !== batch)) continue;
    if (words.length > 0 && !hasWords(entry)) continue;
    byStatus[entry.status] = (byStatus[entry.status] ?? 0) + 1;
    if (!status || entry.status === status) found.push(entry);
  }
  const measure = measures[search.sort];
  found.sort((one, other) => measure(one) - measure(other));
  if (search.order === 'descending') found.reverse();
  const runs = found.slice(offset, offset + limit).map(({ before: _place, ...entry }) => entry);
  return { total: index.size, found: found.length, byStatus, offset, runs };
}
