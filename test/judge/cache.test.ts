import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Cache } from '../../src/judge/cache.ts';
import { tempFolder } from '../support/folders.ts';

const fill = (draft: string) => writeFileSync(join(draft, 'file'), Buffer.alloc(100_000));
const age = (path: string, hours: number) => utimesSync(path, new Date(), new Date(Date.now() - hours * 3_600_000));

test('builds an entry once, however many ask', async () => {
  const cache = new Cache(tempFolder(), 1e6);
  const build = vi.fn(fill);
  await Promise.all([1, 2, 3].map(() => cache.ensure(cache.entry('a'), build)));
  await cache.ensure(cache.entry('a'), build);
  expect(build).toHaveBeenCalledTimes(1);
});

test('two caches on one folder may publish the same entry at once', async () => {
  const folder = tempFolder();
  const caches = [new Cache(folder, 1e6), new Cache(folder, 1e6)];
  await Promise.all(caches.map((cache) => cache.ensure(cache.entry('a'), fill)));
  expect(readdirSync(join(folder, 'built'))).toHaveLength(1);
});

test('a costly entry is left to whoever began it', async () => {
  const folder = tempFolder();
  const caches = [new Cache(folder, 1e6), new Cache(folder, 1e6)];
  const build = vi.fn(async (draft: string) => fill(draft));
  await Promise.all(caches.map((cache) => cache.ensureUnlessUnderWay(cache.entry('a'), build)));
  expect(build).toHaveBeenCalledTimes(1);
});

test('a failed build leaves nothing', async () => {
  const folder = tempFolder();
  const cache = new Cache(folder, 1e6);
  await expect(cache.ensure(cache.entry('a'), () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(readdirSync(join(folder, 'built'))).toEqual([]);
});

test('past its bound, drops the least recently used', async () => {
  const cache = new Cache(tempFolder(), 350_000);
  const entries = ['a', 'b', 'c', 'd'].map((name) => cache.entry(name));
  for (const [index, entry] of entries.slice(0, 3).entries()) {
    await cache.ensure(entry, fill);
    age(entry, 9 - index);
  }
  cache.has(entries[0]!);
  await cache.ensure(entries[3]!, fill);
  expect(entries.map((entry) => existsSync(entry))).toEqual([true, false, true, true]);
});

test("clears a dead process's draft, and nothing that is not its own", async () => {
  const folder = tempFolder();
  const paths = [`draft-${'0'.repeat(36)}`, `draft-${'1'.repeat(36)}`, 'thesis'].map((name) =>
    join(folder, 'built', name),
  );
  for (const [index, path] of paths.entries()) {
    mkdirSync(path, { recursive: true });
    if (index !== 1) age(path, 2);
  }
  const cache = new Cache(folder, 0);
  await cache.ensure(cache.entry('a'), fill);
  expect(paths.map((path) => existsSync(path))).toEqual([false, true, true]);
});

test('says what to do when its folder cannot be used', async () => {
  const cache = new Cache(join(tempFolder({ file: '' }), 'file'), 1e6);
  await expect(cache.ensure(cache.entry('a'), fill)).rejects.toThrow('Set SOLVITA_CACHE');
});
