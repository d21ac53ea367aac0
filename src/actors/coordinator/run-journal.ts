import { UsageError } from '../../errors.ts';
import type { Event, Logged } from '../../events/event.ts';
import { project } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import type { Cursor } from '../../events/log.ts';
import { evolve, initialState } from '../../projections/run/evolve.ts';
import { indexOfRuns, type RunEntry, type RunPlace } from '../../projections/run/index-of-runs.ts';
import type { RunState } from '../../projections/run/state.ts';

/** A run by its id, by the start of its id, or as `last`. */
export async function findRun(home: Home, name: string): Promise<RunEntry> {
  const runs = [...(await project(home, indexOfRuns)).values()];
  const matches = name === 'last' ? runs.slice(-1) : runs.filter(({ run }) => name !== '' && run.startsWith(name));
  if (matches.length > 1) throw new UsageError(`${matches.length} runs start with "${name}". Give more of the id.`);
  if (!matches[0]) throw new UsageError(`There is no run "${name}" in ${home.folder}. "solvita runs" lists them.`);
  return matches[0];
}

/** One run's part of the log, and its state. */
export class RunJournal {
  private folded: RunState | undefined;
  private cursor: Cursor;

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
    const visit = (event: Logged): boolean => {
      this.folded = event.type === 'RunStarted' ? initialState(event) : evolve(this.state, event);
      this.onEvent?.(event, this.folded);
      return event.type !== 'RunFinished';
    };
    if (!this.folded?.finished)
      this.cursor = this.home.log.read(this.cursor, visit, (_, run) => run === this.place.run);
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
}
