import { expect, test } from 'vitest';
import { planSection, problemText } from '../../src/actors/prompt-parts.ts';
import { Home } from '../../src/events/home.ts';
import { tempFolder } from '../support/folders.ts';
import { plan } from '../support/script.ts';

const long = `1\n${'7 '.repeat(30)}7\n`;

test.each([
  ['the statement shows it', 'Add.\nInput\n\n1 2 \nOutput\n3', '1 2\n', 0],
  ['the statement shows its input with another valid output', `Split.\n${long}Output\n4`, long, 0],
  ['its numbers only happen to occur in the prose', 'Add a and b, where 1 2 3 are allowed.', '1 2\n', 1],
])('a sample is not repeated or lost when %s', async (_, statement, input, added) => {
  const { blobs } = new Home(tempFolder());
  const problem = await blobs.put(JSON.stringify({ id: 'p', statement, samples: [{ input, output: '3\n' }] }));
  expect((await problemText(problem, blobs)).split('Sample input').length - 1).toBe(added);
});

test('the Solver gets the prose of a plan without its input spec', async () => {
  const { blobs } = new Home(tempFolder());
  const shown = await planSection(await blobs.put(plan()), blobs);
  expect(shown).toContain('Keep the best stretch');
  expect(shown).not.toContain('inputSpec');
});
