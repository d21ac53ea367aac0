import { debug } from '../../diagnostics.ts';
import { messageOf, UsageError } from '../../errors.ts';
import type { Logged } from '../../events/event.ts';
import { Follower, type Projection } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import {
  emptyHistory,
  type History,
  historyWants,
  remember,
  type RunRecord,
} from '../../projections/history/history.ts';
import { Track } from '../../projections/history/tracks.ts';
import { networksProjection, type Overrides } from '../../projections/networks/networks.ts';
import { overridesOf, type Recipe, recipeKey } from '../../projections/refold/recipe.ts';
import { byStartOfId } from '../../start-of-id.ts';
import { type Part, PartDamage, readRows, writePart } from './parts.ts';

interface Stored extends History {
  parts: Part[];
}

/** Rows stay in the snapshot until there are this many words of them. A part then covers about 1,000 runs. */
const wordsPerPart = 1 << 20;

function seal(home: Home, stored: Stored, file: string): void {
  const { tracks, parts } = stored;
  try {
    writePart(home.path('history', file), tracks);
  } catch (error) {
    return debug('history not sealed', { reason: messageOf(error) });
  }
  parts.push({ file, tracks: tracks.numbers.size });
  Object.assign(tracks, { open: [], openWords: 0 });
}

function historyProjection(home: Home, recipe?: Recipe): Projection<Stored> {
  const name = ['history-1', networksProjection.name, ...(recipe ? [recipeKey(recipe)] : [])].join('-');
  let overrides: Overrides | undefined;
  return {
    name,
    wants: historyWants,
    initial: () => ({ ...emptyHistory(), parts: [] }),
    apply(stored, event, { before }) {
      if (recipe && event.seq > recipe.position) return stored;
      const { tracks } = stored;
      const partsBefore = Math.floor(tracks.openWords / wordsPerPart);
      remember(stored, event, before, recipe && (overrides ??= overridesOf(recipe, (ref) => home.blobs.read(ref))));
      // The name says what the part covers, so two commands that make one at once write the same bytes.
      if (Math.floor(tracks.openWords / wordsPerPart) > partsBefore)
        seal(home, stored, `${name}-${before.hash.slice(0, 16)}-${tracks.openWords}`);
      return stored;
    },
  };
}

/** The past of a home's networks, or of a named refold's. It is derived, and catches up with the log by itself. */
export class Archive {
  private readonly follower: Follower<Stored>;
  private readonly read = new Map<string, Track>();

  constructor(
    readonly home: Home,
    recipe?: Recipe,
  ) {
    this.follower = new Follower(home, historyProjection(home, recipe));
  }

  get history(): History {
    return this.follower.state;
  }

  get position(): number {
    return this.follower.cursor.seq;
  }

  async catchUp(): Promise<this> {
    this.read.clear();
    this.follower.catchUp();
    await this.follower.save();
    return this;
  }

  /** Catches up and answers. If a stored part turns out damaged, all is folded afresh. */
  async ask<Answer>(question: (archive: this) => Answer | Promise<Answer>): Promise<Answer> {
    try {
      return await question(await this.catchUp());
    } catch (error) {
      if (!(error instanceof PartDamage)) throw error;
      this.follower.restart();
      return question(await this.catchUp());
    }
  }

  track(key: string, values = 1): Track {
    if (!this.read.has(key)) this.read.set(key, new Track(this.rowsOf(key), values));
    return this.read.get(key)!;
  }

  /** A run by its id, by the start of its id, as `last`, or as the latest run on a problem. */
  findRun(name: string): RunRecord {
    const { runs } = this.history;
    const exact =
      name === 'last' ? runs.at(-1) : runs.findLast(({ run, problemId }) => run === name || problemId === name);
    const found = name === '' ? undefined : (exact ?? byStartOfId(runs, ({ run }) => run, name, 'runs'));
    if (found) return found;
    throw new UsageError(
      `There is no run "${name}" in ${this.home.folder}. Give a run's id, a problem's id, or "last".`,
    );
  }

  /** The events of a run that bear on learning. */
  eventsOf({ run, before, last }: RunRecord): Logged[] {
    const events: Logged[] = [];
    this.home.log.read(
      before,
      (event) => events.push(event) > 0 && event.seq < last,
      (type, other) => other === run && historyWants(type, run),
    );
    return events;
  }

  private rowsOf(key: string): Int32Array {
    const { tracks, parts } = this.follower.state;
    const number = tracks.numbers.get(key) ?? Infinity;
    const pieces = [
      ...parts
        .filter((part) => number < part.tracks)
        .map(({ file }) => readRows(this.home.path('history', file), number)),
      tracks.open[number] ?? [],
    ];
    const words = new Int32Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
    let start = 0;
    for (const piece of pieces) {
      words.set(piece, start);
      start += piece.length;
    }
    return words;
  }
}

const archives = new WeakMap<Home, Map<string, Archive>>();

/** Kept with the `Home` object, so that a server that keeps its home loads each snapshot once. */
export function archiveOf(home: Home, recipe?: Recipe): Archive {
  const ofHome = archives.get(home) ?? new Map<string, Archive>();
  const key = recipe ? recipeKey(recipe) : '';
  archives.set(home, ofHome);
  if (!ofHome.has(key)) ofHome.set(key, new Archive(home, recipe));
  return ofHome.get(key)!;
}
