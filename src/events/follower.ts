import { readFileSync, rmSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { debug } from '../diagnostics.ts';
import { messageOf } from '../errors.ts';
import { type BlobRef, blobRefOf, writeAtomically } from './blobs.ts';
import type { Logged } from './event.ts';
import type { Home } from './home.ts';
import { type Cursor, type Filter, start } from './log.ts';

export interface FoldContext {
  blob(ref: BlobRef): string;
  /** The place just before the event. */
  before: Cursor;
}

/** A pure fold over the log. Its state holds only what `structuredClone` can copy, and `apply` may change it in place. */
export interface Projection<State> {
  /** Names the snapshot. Change it whenever the state's shape or meaning changes. */
  name: string;
  wants: Filter;
  initial(): State;
  apply(state: State, event: Logged, context: FoldContext): State;
}

/** Reading this much of the log takes about as long as writing a large snapshot. */
const snapshotAfterBytes = 1 << 20;
const checksumLength = blobRefOf('').length;

/** Keeps a projection's state up to date with a home's log, starting from its snapshot if there is a sound one. */
export class Follower<State> {
  state!: State;
  cursor!: Cursor;
  private savedOffset!: number;

  constructor(
    private readonly home: Home,
    private readonly projection: Projection<State>,
  ) {
    this.restore();
  }

  catchUp(): State {
    const blob = (ref: BlobRef): string => this.home.blobs.read(ref);
    try {
      this.cursor = this.home.log.read(
        this.cursor,
        (event, before) => {
          this.state = this.projection.apply(this.state, event, { blob, before });
        },
        this.projection.wants,
      );
    } catch (error) {
      // The state is ahead of its cursor now, so a server that went on with it would apply those events twice.
      this.restore();
      throw error;
    }
    return this.state;
  }

  /** Forgets all that was folded, with the snapshot. */
  restart(): void {
    rmSync(this.snapshotPath(), { force: true });
    this.restore();
  }

  /** Saves a snapshot if that would spare the next command some reading. A home that cannot take it works without. */
  async save(): Promise<void> {
    if (this.cursor.offset - this.savedOffset < snapshotAfterBytes) return;
    this.savedOffset = this.cursor.offset;
    const body = serialize({ state: this.state, cursor: this.cursor });
    await writeAtomically(this.snapshotPath(), Buffer.concat([Buffer.from(blobRefOf(body)), body])).catch(
      (error: unknown) => debug('snapshot not saved', { reason: messageOf(error) }),
    );
  }

  private restore(): void {
    const { state, cursor } = this.load() ?? { state: this.projection.initial(), cursor: start };
    this.state = state;
    this.cursor = cursor;
    this.savedOffset = cursor.offset;
  }

  private snapshotPath(): string {
    return this.home.path('snapshots', this.projection.name);
  }

  private load(): { state: State; cursor: Cursor } | undefined {
    try {
      const file = readFileSync(this.snapshotPath());
      const body = file.subarray(checksumLength);
      if (file.toString('latin1', 0, checksumLength) !== blobRefOf(body)) return undefined;
      const snapshot = deserialize(body) as { state: State; cursor: Cursor };
      return this.home.log.holds(snapshot.cursor) ? snapshot : undefined;
    } catch {
      return undefined;
    }
  }
}

/** A projection's present state, for a command that reads once. */
export async function project<State>(home: Home, projection: Projection<State>): Promise<State> {
  const follower = new Follower(home, projection);
  follower.catchUp();
  await follower.save();
  return follower.state;
}
