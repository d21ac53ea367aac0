import { UsageError } from '../../errors.ts';
import type { Event, Logged } from '../../events/event.ts';
import type { Home } from '../../events/home.ts';
import type { Cursor, EventLog } from '../../events/log.ts';
import { evolve, initialState } from '../../projections/run/evolve.ts';
import type { RunPlace } from '../../projections/run/index-of-runs.ts';
import type { RunState } from '../../projections/run/state.ts';

/** The runs that are being driven share one reading of the log. Apart, each would check every line of all the others. */
interface Feed {
  cursor: Cursor;
  journals: Map<string | undefined, RunJournal>;
}
const feeds = new WeakMap<EventLog, Feed>();

/** One run's part of the log, and its state. */
export class RunJournal {
  private folded: RunState | undefined;
  private cursor: Cursor;
  private lastSeq = 0;
  private feed?: Feed;

  /** `onEvent` sees every event of the run from its start, with the state after it. */
  constructor(
    private readonly home: Home,
    private readonly place: RunPlace,
    public onEvent?: (event: Logged, state: RunState) => void,
  ) {
    this.cursor = place.before;
    this.catchUp();
  }

  get state(): RunState {
    if (!this.folded) throw new UsageError(`The log has no run ${this.place.run}.`);
    return this.folded;
  }

  catchUp(): void {
    const { feed, home, place } = this;
    if (feed) {
      feed.cursor = home.log.read(
        feed.cursor,
        (event) => feed.journals.get(event.run)?.take(event),
        (_, run) => feed.journals.has(run),
      );
    } else if (!this.folded?.finished) {
      const visit = (event: Logged): boolean => {
        this.take(event);
        return !this.state.finished;
      };
      this.cursor = home.log.read(this.cursor, visit, (_, run) => run === place.run);
    }
  }

  /** While `work` goes on, the journal is kept up by whichever run of this process reads the log first. */
  async following<Result>(work: () => Promise<Result>): Promise<Result> {
    const { log } = this.home;
    this.catchUp();
    const feed = feeds.get(log) ?? { cursor: this.cursor, journals: new Map() };
    feeds.set(log, feed);
    feed.journals.set(this.place.run, this);
    this.feed = feed;
    try {
      return await work();
    } finally {
      this.feed = undefined;
      feed.journals.delete(this.place.run);
      if (feed.journals.size === 0) feeds.delete(log);
    }
  }

  /** Appends the events whose ids are new to the run. So a message that is delivered twice changes nothing. */
  async append(...entries: (Event & { id?: string })[]): Promise<void> {
    await this.home.log.append(() => {
      this.catchUp();
      const { run, done, finished } = this.state;
      return entries
        .filter(({ id }) => !finished && !(id !== undefined && done[id]))
        .map((entry) => ({ ...entry, run }));
    });
    this.catchUp();
  }

  private take(event: Logged): void {
    if (event.seq <= this.lastSeq) return;
    this.lastSeq = event.seq;
    this.folded = event.type === 'RunStarted' ? initialState(event) : evolve(this.state, event);
    this.onEvent?.(event, this.folded);
  }
}
