import { expect, test } from 'vitest';
import type { RunEntry } from '../../src/projections/run/index-of-runs.ts';
import { RunSearch, searchRuns } from '../../src/projections/run/search.ts';
import { noSpend } from '../../src/projections/run/spend.ts';

const index = new Map(
  [
    { run: 'a1', title: 'Two Sums', status: 'verified', goal: 'solve', calls: 5, batch: 'x' },
    { run: 'b2', title: 'Sums of two', status: 'failed', goal: 'solve', calls: 9 },
    { run: 'c3', status: 'failed', goal: 'hack', calls: 2, batch: 'x' },
  ].map(({ calls, ...entry }, seq) => [
    entry.run,
    { ...entry, problemId: `p${seq}`, before: { seq }, spend: { ...noSpend, calls } } as RunEntry,
  ]),
);
const search = (conditions: object) => searchRuns(index, RunSearch.parse(conditions));

test.each([
  [{}, 'c3 b2 a1'],
  [{ q: ' sums  TWO ' }, 'b2 a1'],
  [{ q: 'p2' }, 'c3'],
  [{ status: 'failed', goal: 'solve' }, 'b2'],
  [{ batch: 'x', order: 'ascending' }, 'a1 c3'],
  [{ sort: 'calls', offset: '1', limit: '1' }, 'a1'],
])('%j finds %s', (conditions, runs) => {
  expect(search(conditions).runs.map(({ run }) => run)).toEqual(runs.split(' '));
});

test('the counts by status follow every condition but the status', () => {
  expect(search({ q: 'sums', status: 'failed' })).toMatchObject({
    total: 3,
    found: 1,
    byStatus: { verified: 1, failed: 1 },
  });
});
