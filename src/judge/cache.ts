import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { open } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { Fault, messageOf } from '../errors.ts';

const abandonedAfterMs = 3_600_000;
const entryName = /^[0-9a-f]{32}$/;
const draftName = /^draft-[0-9a-f-]{36}$/;

export function defaultCacheFolder(): string {
  const { SOLVITA_CACHE, XDG_CACHE_HOME } = process.env;
  return SOLVITA_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'solvita');
}

function filesIn(folder: string): string[] {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

function unusable(error: unknown): Fault {
  const advice = 'Set SOLVITA_CACHE to a folder that you can write to.';
  return new Fault(`The cache of compiled programs cannot be used (${messageOf(error)}). ${advice}`, { cause: error });
}

/** Whether the folder is new. */
function makeFolder(path: string): boolean {
  try {
    return fs.mkdirSync(path, { recursive: true, mode: 0o700 }) !== undefined;
  } catch (error) {
    throw unusable(error);
  }
}

/** Another process may remove or publish any entry at any moment. */
function unlessRaced<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (['ENOENT', 'ENOTEMPTY', 'EEXIST'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw unusable(error);
  }
}

/**
 * Built things, a folder each, named by the hash of all that went into them. An entry appears and disappears by one
 * rename, so processes share the cache without waiting. Past the size bound, the least recently used entries go.
 */
export class Cache {
  private readonly folder: string;
  private readonly building = new Map<string, Promise<void>>();
  private readonly sizes = new Map<string, number>();

  constructor(
    folder: string,
    private readonly maxBytes: number,
  ) {
    this.folder = resolve(folder, 'built');
  }

  entry(...ingredients: unknown[]): string {
    return join(this.folder, createHash('sha256').update(JSON.stringify(ingredients)).digest('hex').slice(0, 32));
  }

  /** Whether the entry is there. Asking counts as a use. */
  has(entry: string): boolean {
    const now = new Date();
    return unlessRaced(() => fs.utimesSync(entry, now, now) ?? true) ?? false;
  }

  /** Unless the entry is there or under way, `build` fills a fresh folder that then becomes it. */
  async ensure(entry: string, build: (draft: string) => Promise<void> | void): Promise<void> {
    if (this.has(entry)) return;
    const building = this.building.get(entry) ?? this.publish(entry, build).finally(() => this.building.delete(entry));
    this.building.set(entry, building);
    await building;
  }

  /** For an entry that is costly and can be done without: whoever comes second neither builds it nor waits. */
  async ensureUnlessUnderWay(entry: string, build: (draft: string) => Promise<void>): Promise<void> {
    makeFolder(this.folder);
    const lock = fs.openSync(`${entry}.lock`, 'a');
    try {
      if (tryLock(lock)) await this.ensure(entry, build);
    } finally {
      fs.closeSync(lock);
    }
  }

  /** Makes an empty entry, and tells whether it is new. */
  mark(entry: string): boolean {
    return makeFolder(entry);
  }

  /** Resolves once no draft of this process is left. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.building.values());
  }

  private draftPath(): string {
    return join(this.folder, `draft-${randomUUID()}`);
  }

  private async publish(entry: string, build: (draft: string) => Promise<void> | void): Promise<void> {
    const draft = this.draftPath();
    makeFolder(draft);
    try {
      await build(draft);
      // After a power cut, an entry must not turn out to hold an empty program.
      for (const path of filesIn(draft)) {
        const file = await open(path);
        await file.datasync().finally(() => file.close());
      }
      unlessRaced(() => fs.renameSync(draft, entry));
    } finally {
      fs.rmSync(draft, { recursive: true, force: true });
    }
    this.has(entry);
    this.evict(entry);
  }

  private evict(spared: string): void {
    const entries: { path: string; usedMs: number; size: number }[] = [];
    for (const name of fs.readdirSync(this.folder)) {
      const path = join(this.folder, name);
      unlessRaced(() => {
        const usedMs = fs.statSync(path).mtimeMs;
        if (entryName.test(name)) entries.push({ path, usedMs, size: this.sizeOf(path) });
        else if (draftName.test(name) && Date.now() - usedMs > abandonedAfterMs) this.remove(path);
      });
    }
    let total = 0;
    for (const { path, size } of entries.sort((a, b) => b.usedMs - a.usedMs)) {
      total += size;
      if (total > this.maxBytes && path !== spared) unlessRaced(() => this.remove(path));
    }
  }

  private sizeOf(entry: string): number {
    const size = this.sizes.get(entry) ?? filesIn(entry).reduce((sum, path) => sum + fs.statSync(path).size, 4096);
    this.sizes.set(entry, size);
    return size;
  }

  private remove(path: string): void {
    const doomed = this.draftPath();
    fs.renameSync(path, doomed);
    fs.rmSync(doomed, { recursive: true, force: true });
    this.sizes.delete(path);
  }
}
