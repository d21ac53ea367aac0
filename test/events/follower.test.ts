import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Entry } from '../../src/events/event.ts';
import { Follower, project, type Projection } from '../../src/events/follower.ts';
import { Home } from '../../src/events/home.ts';
import { tempFolder } from '../support/folders.ts';

const note = (length: number): Entry => ({
  type: 'ReplyRejected',
  data: { role: 'solver', reason: 'x'.repeat(length) },
});

/** The lengths of the notes, and how many events had to be read for them. */
async function fold(home: Home) {
  let read = 0;
  const lengths: Projection<number[]> = {
    name: 'lengths',
    wants: (type) => type === 'ReplyRejected',
    initial: () => [],
    apply: (state, event) => (read++, event.type === 'ReplyRejected' ? [...state, event.data.reason.length] : state),
  };
  return { state: await project(home, lengths), read };
}

async function withSnapshot() {
  const home = new Home(tempFolder());
  await home.log.append([note(1), { type: 'RunResumed', data: {} }, note(2 ** 20)]);
  await fold(home);
  await home.log.append([note(3)]);
  return home;
}

test('a snapshot spares the reading of what came before it', async () => {
  expect(await fold(await withSnapshot())).toEqual({ state: [1, 2 ** 20, 3], read: 1 });
});

test('a follower that met damage counts nothing twice once the log is mended', async () => {
  const home = new Home(tempFolder());
  await home.log.append([note(1), note(2)]);
  const sound = readFileSync(home.log.path);
  const follower = new Follower(home, { name: 'count', wants: () => true, initial: () => 0, apply: (n) => n + 1 });
  writeFileSync(home.log.path, sound.with(-100, 32));
  expect(() => follower.catchUp()).toThrow('at line 2');
  writeFileSync(home.log.path, sound);
  expect(follower.catchUp()).toBe(2);
});

test('a damaged snapshot is ignored', async () => {
  const home = await withSnapshot();
  const path = home.path('snapshots', 'lengths');
  const bytes = readFileSync(path);
  for (const damaged of [bytes.subarray(0, 80), bytes.with(85, bytes[85] ^ 1), '']) {
    writeFileSync(path, damaged);
    expect(await fold(home)).toEqual({ state: [1, 2 ** 20, 3], read: 3 });
  }
});

test('a snapshot of another log is ignored', async () => {
  const home = await withSnapshot();
  rmSync(home.log.path);
  expect(await fold(home)).toEqual({ state: [], read: 0 });
  await home.log.append([note(2 ** 21)]);
  expect(await fold(home)).toEqual({ state: [2 ** 21], read: 1 });
});
