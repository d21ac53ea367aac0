import { expect, test } from 'vitest';
import { Home } from '../../src/events/home.ts';
import { openRouter } from '../../src/lab/route.ts';
import { warmStart } from '../../src/lab/warm-start.ts';
import { blocksOf, contrastOf } from '../../src/lab/warm-start/submissions.ts';
import type { Verdict } from '../../src/problems/problem.ts';
import { tempFolder } from '../support/folders.ts';
import { eventsIn } from '../support/solving.ts';
import { taggedSet } from '../support/tagged.ts';

const submission = (verdict: Verdict, text: string) => ({ verdict, source: { language: 'cpp17' as const, text } });
const program = (type: string) =>
  `struct Fenwick {\nint tree[9];\n};\nvoid addEdge(int u, int v) {\nlinks++;\n}\nint main() {\n${type} total = 0;\nread();\nprint();\n}`;
const bare = { id: 'bare', statement: 'Zorg feeds quokkas on an island.', tags: [], samples: [], tests: [] };

test('a warm start teaches the tags of words that no skill mentions', async () => {
  const home = new Home(tempFolder());
  const bestTags = async () => (await (await openRouter(home))('Wombats and quokkas.', [])).skills[0].tags;
  expect(await bestTags()).not.toContain('geometry');
  await warmStart(home, [...taggedSet(12), { ...bare, tags: ['geometry'] }]);
  expect(await bestTags()).toContain('geometry');
});

test('an editorial alone links to its technique, and it and a failed submission become notes', async () => {
  const home = new Home(tempFolder());
  const editorial = 'Build the convex hull of the points, the smallest polygon around them.';
  const submissions = [submission('WA', program('int')), submission('AC', program('long long'))];
  expect(await warmStart(home, [{ ...bare, editorial, submissions }])).toMatchObject({ problems: 1, contrasts: 1 });
  const { skills, notes } = await (await openRouter(home))('Zorg feeds wombats on an island.', []);
  expect(skills.slice(0, 3).map(({ id }) => id)).toContain('convex-hull');
  expect(notes).toEqual([
    expect.stringContaining(editorial),
    expect.stringContaining('(WA) It had `int total = 0;` where an accepted one had `long long total = 0;`.'),
  ]);
});

test('a repeat adds nothing, a larger limit adds the rest, and what teaches nothing is counted', async () => {
  const home = new Home(tempFolder());
  const set = [bare, ...taggedSet(10), ...taggedSet(1)];
  expect(await warmStart(home, set, { limit: 4 })).toEqual({ problems: 4, contrasts: 0, known: 0, unusable: 1 });
  expect(await warmStart(home, set, { limit: 4 })).toMatchObject({ problems: 0, known: 4 });
  expect(await warmStart(home, set)).toMatchObject({ problems: 6, known: 5 });
  expect(eventsIn(home, 'ProblemStudied')).toHaveLength(10);
});

test('the blocks of a program are its types and functions', () => {
  expect(blocksOf(submission('AC', program('int')))).toEqual(['Fenwick', 'addEdge']);
  expect(blocksOf(submission('AC', 'class Heap:\n  pass\ndef solve(n):\n  print(n)\n'))).toEqual(['Heap', 'solve']);
});

test.each([
  ['unrelated programs', [submission('AC', program('int')), submission('WA', 'int main() { puts("1"); }')]],
  ['equal programs', [submission('AC', program('int')), submission('TLE', program('int'))]],
  ['a compile error', [submission('AC', program('int')), submission('CE', program('itn'))]],
  ['no accepted program', [submission('WA', program('long')), submission('WA', program('int'))]],
])('there is no contrast with %s', (_, submissions) => {
  expect(contrastOf(submissions)).toBeUndefined();
});
