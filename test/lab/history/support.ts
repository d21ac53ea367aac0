import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { Learner, type LearnerOptions } from '../../../src/actors/learning/learner.ts';
import type { Entry } from '../../../src/events/event.ts';
import { Home } from '../../../src/events/home.ts';
import { simulate } from '../../../src/lab/simulate.ts';
import { simulatedProgram } from '../../../src/lab/simulate/episode.ts';
import { blobRefOf } from '../../../src/events/blobs.ts';
import { tempFolder } from '../../support/folders.ts';
import { taggedSet } from '../../support/tagged.ts';

export interface Growth extends LearnerOptions {
  seed?: number;
  /** Events to put into each run, just before its last. */
  extra?: (run: string) => Entry[];
}

/** Adds simulated runs to a home, through the real learner and log. */
export async function grow(home: Home, runs: number, { seed = 1, extra, ...options }: Growth = {}) {
  const learner = await Learner.open(home, options);
  const append: Learner['append'] = (decide) =>
    learner.append((networks, position) => {
      const entries = decide(networks, position);
      return entries.toSpliced(-1, 0, ...(extra?.(entries[0].run!) ?? []));
    });
  const tapped = { settings: learner.settings, networks: () => learner.networks(), append };
  await simulate(tapped, home.blobs, taggedSet(30), { problems: runs, seed });
  await learner.close();
  return learner;
}

/** A home that all tests of a file read. `copy` gives one to change. */
export function sharedHome(fill: (home: Home) => Promise<unknown>) {
  const home = new Home(mkdtempSync(join(tmpdir(), 'solvita-test-')));
  beforeAll(async () => {
    await fill(home);
  });
  afterAll(() => rmSync(home.folder, { recursive: true }));
  const copy = () => {
    const folder = tempFolder();
    cpSync(home.folder, folder, { recursive: true });
    return new Home(folder);
  };
  return { home, copy };
}

export const retraction = (run: string, test: string): Entry => ({
  type: 'TestRetracted',
  run,
  data: { test, reason: '' },
});

export function call(run: string, role: 'planner' | 'solver', tokens: number): Entry {
  const text = blobRefOf(simulatedProgram);
  const sizes = { promptCharacters: 0, replyCharacters: 0, usage: { prompt: tokens, completion: 0 } };
  const data = { role, purpose: 'draft', model: 'm', prompt: text, reply: text, truncated: false, cost: null, ms: 1 };
  return { type: 'ModelReplied', run, data: { ...data, ...sizes } };
}
