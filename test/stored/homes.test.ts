import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { replying } from '../support/script.ts';
import { smallSolve } from '../support/small-problem.ts';
import { setUp } from '../support/workplace.ts';

// Each archive is the log and the blobs of a home that a scripted model filled. It stands for what users have stored,
// so it is never made again: a change that fails here needs an upgrade in src/events/line.ts.

test('a home of format version 1 opens whole, with the weights that it had, and its stopped run goes on', async () => {
  const stored = Object.entries(unzipSync(readFileSync(join(import.meta.dirname, 'version-1.zip'))));
  const files = Object.fromEntries(stored.map(([name, content]) => [`home/${name}`, content]));
  const { json: command, endpoint } = await setUp(replying(smallSolve()), {}, files);
  const json = async (...args: string[]) => (await command(...args)).json;

  expect(await json('log', 'verify')).toMatchObject({ ok: true, events: 376, blobs: 426 });
  const { runs } = await json('runs');
  expect(runs.map(({ status }) => status)).toEqual(['verified', 'verified', 'verified', 'failed', 'stopped']);
  expect(await json('show', runs[0].run)).toMatchObject({ status: 'verified', calls: 7, hacks: 1, repairs: 1 });
  expect(await json('show', runs[3].run)).toMatchObject({ broken: true, verdict: 'WA' });
  expect((await json('why', runs[1].run)).skills).toHaveLength(20);
  expect(await json('report', 'measured')).toMatchObject({ passAt1: 1 });

  const learned = '66a62ca4ac9d52a073748981fd5186f585a21f70c8eb59d4421ba783f804a69a';
  const refolded = '923825b642d63ffad754e16835fa9d74b030e1f9937c5fa1619839a2a56c72e1';
  expect((await json('networks', '--networks', 'trained')).digest).toBe(learned);
  expect((await json('networks', '--networks', 'faster')).digest).toBe(refolded);
  expect((await json('replay')).digest).toBe(learned);

  expect(await json('resume', runs[4].run)).toMatchObject({ status: 'verified', calls: 7 });
  expect(endpoint.requests).toHaveLength(5);
});
