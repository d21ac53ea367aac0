import { expect, test } from 'vitest';
import { hostActors } from '../../src/actors/host.ts';
import { FileBlobs } from '../../src/events/blobs.ts';
import { tempFolder } from '../support/folders.ts';
import { bestStretch, cleanSolve, scriptedModel } from '../support/script.ts';

test.each([
  [true, 1],
  [false, 0],
])('a task that is still wanted (%s) once its blobs have come costs %i calls', async (isWanted, calls) => {
  const [model, blobs, workers] = [scriptedModel(cleanSolve), new FileBlobs(tempFolder()), []];
  const bus = { serve: (worker) => workers.push(worker) };
  hostActors(['solver'], { bus, judge: { cores: 1 }, model, signal: new AbortController().signal });
  const task = { problem: await blobs.put(JSON.stringify(bestStretch)) };
  const message = { run: 'run', id: 'plain#ask1', job: 'plain-draft', task, turn: { attempt: 1, isLast: false } };
  const [{ status }] = await Promise.allSettled([
    workers[0].perform(message, { blobs, notify: () => {}, isWanted: async () => isWanted }),
  ]);
  expect([status, model.calls.length]).toEqual([isWanted ? 'fulfilled' : 'rejected', calls]);
});
