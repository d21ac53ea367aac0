import { addAbortListener, setMaxListeners } from 'node:events';
import { type Budget, spentLimit, stopFor, timeLimit } from '../../actors/coordinator/budget.ts';
import type { Team } from '../../actors/team.ts';
import { counted } from '../../counted.ts';
import { messageOf } from '../../errors.ts';
import type { DataOf, Entry, Logged } from '../../events/event.ts';
import { Follower } from '../../events/follower.ts';
import type { SetSource } from '../../events/schemas/batch.ts';
import { exclusively } from '../../events/exclusively.ts';
import type { Problem } from '../../problems/problem.ts';
import { type Batch, type Batches, batchesProjection, pendingOf, type Slot } from '../../projections/batch/batches.ts';
import { grouped } from '../../projections/batch/report.ts';
import { placeInRound } from '../../projections/batch/rounds.ts';
import type { RunState } from '../../projections/run/state.ts';
import { attempt } from './attempt.ts';
import { assertFrozen } from './frozen.ts';

export interface BatchOptions {
  /** Reads the set from its start. Only as many problems are in memory as are at work. */
  read: () => AsyncIterable<Problem> | Iterable<Problem>;
  /** Where the set now is, if the batch has been at work before. */
  resumedFrom?: SetSource;
  /** For a resumption. Default: as before. */
  jobs?: number;
  /** Limits on the batch as a whole, what it spent before a resumption included. */
  budget?: Budget;
  signal?: AbortSignal;
  /** A problem has been taken up, scored or set aside by a fault. */
  onProblem?: (slot: Slot, batch: Batch, news: 'begun' | 'scored' | 'faulted') => void;
  onEvent?: (event: Logged, state: RunState) => void;
  onNotice?: (text: string) => void;
}

type Stop = NonNullable<Batch['stopped']>;

/** So many faults with no score between them are the endpoint's or the machine's, and not the problems'. */
const faultsToStop = 3;

class Runner {
  private readonly follower: Follower<Batches>;
  private readonly halt = new AbortController();
  private faultsInARow = 0;
  private breakdown?: string;

  constructor(
    private readonly team: Team,
    private readonly id: string,
    private readonly options: BatchOptions,
  ) {
    this.follower = new Follower(team.home, batchesProjection);
    setMaxListeners(0, this.halt.signal);
  }

  /** Up to date with the log. */
  private get batch(): Batch {
    return this.follower.catchUp().byId.get(this.id)!;
  }

  async run(): Promise<Batch> {
    const { options, id: batch } = this;
    const { log } = this.team.home;
    if (this.batch.finished) return this.batch;
    await this.vetNetworks();
    const { resumedFrom: source, jobs = this.batch.jobs } = options;
    if (source) await log.append([{ type: 'BatchResumed', data: { batch, source, jobs } }]);
    const signals = [timeLimit(options.budget ?? {}, this.batch.spend.ms), ...(options.signal ? [options.signal] : [])];
    const listeners = signals.map((signal) => addAbortListener(signal, () => this.halt.abort(signal.reason)));
    try {
      const before = pendingOf(this.batch).length;
      await this.takeAll();
      // Where other problems got through, a fault may have passed.
      if (pendingOf(this.batch).length < before) await this.takeAll();
    } catch (error) {
      await log.append([{ type: 'BatchStopped', data: { batch, cause: 'fault', reason: messageOf(error) } }]);
      throw error;
    } finally {
      for (const listener of listeners) listener[Symbol.dispose]();
    }
    await log.append(() => this.ending());
    await this.follower.save();
    return this.batch;
  }

  /** A bad skill file, too, is an error of the whole batch and not a fault of each problem. */
  private async vetNetworks(): Promise<void> {
    const { frozen, settings } = this.batch.start;
    if (settings.loop.singlePass) return;
    const networks = (await this.team.learner()).networks();
    if (frozen) await assertFrozen(this.team.home, networks, frozen);
  }

  private readonly sharedLimit = (): string | undefined => spentLimit(this.options.budget ?? {}, this.batch.spend);

  /** Why no further problem may begin. */
  private stop(): Stop | undefined {
    const reason: unknown = this.halt.signal.reason ?? this.sharedLimit();
    if (reason !== undefined) return stopFor(reason);
    return this.breakdown === undefined ? undefined : { cause: 'fault', reason: this.breakdown };
  }

  private ending(): Entry[] {
    const { id: batch, start } = this.batch;
    const pending = pendingOf(this.batch);
    const [first] = pending;
    const { checkpoint } = start.settings;
    const stop = first && this.stop();
    if (stop) return [{ type: 'BatchStopped', data: { batch, ...stop } }];
    const named = checkpoint ? [this.checkpoint(checkpoint.name)] : [];
    if (!first) return [...named, { type: 'BatchFinished', data: { batch } }];
    const reason = `${counted(pending.length, 'problem')} could not be scored. ${first.id}: ${first.fault}`;
    return [...named, { type: 'BatchStopped', data: { batch, cause: 'fault', reason } }];
  }

  private checkpoint(name: string): Entry {
    return { type: 'CheckpointNamed', data: { name, position: this.follower.cursor.seq } };
  }

  /** A round's problems start together, so that each run's clock is the round's. */
  private async takeAll(): Promise<void> {
    const {
      jobs,
      start: { settings },
    } = this.batch;
    const pending = pendingOf(this.batch);
    if (!settings.isContest) return this.take(pending, jobs);
    for (const [, round] of grouped(pending, ({ id }) => [String(placeInRound(id, settings.round)?.contestId)]))
      await this.take(round, round.length);
  }

  private async take(slots: Slot[], jobs: number): Promise<void> {
    if (slots.length === 0 || this.stop()) return;
    const wanted = new Map(slots.map((slot) => [slot.id, slot]));
    const atWork = new Set<Promise<void>>();
    try {
      for await (const problem of this.options.read()) {
        const slot = wanted.get(problem.id);
        if (!slot) continue;
        if (atWork.size >= jobs) await Promise.race(atWork);
        if (this.stop()) return;
        const work: Promise<void> = this.work(slot, problem).then(() => void atWork.delete(work));
        // It is awaited later, and a failure must not go unhandled until then.
        work.catch((error: unknown) => (this.breakdown ??= messageOf(error)));
        atWork.add(work);
        wanted.delete(slot.id);
        if (wanted.size === 0) return;
      }
      for (const slot of wanted.values()) await this.setAside(slot, 'The problem is no longer in the set.');
    } finally {
      await Promise.allSettled(atWork);
      await Promise.all(atWork);
    }
  }

  private async work(slot: Slot, problem: Problem): Promise<void> {
    const { onProblem, onEvent, onNotice } = this.options;
    // A problem that has faulted before says little about the endpoint.
    const isFresh = slot.fault === undefined;
    onProblem?.(slot, this.batch, 'begun');
    let score: DataOf<'ProblemScored'> | undefined;
    try {
      const driving = { signal: this.halt.signal, sharedLimit: this.sharedLimit, onEvent, onNotice };
      score = await attempt(this.team, this.batch, slot, problem, driving);
    } catch (error) {
      if (this.halt.signal.aborted) return;
      if (isFresh && ++this.faultsInARow >= faultsToStop) this.breakdown ??= messageOf(error);
      return this.setAside(slot, messageOf(error));
    }
    if (!score) return;
    this.faultsInARow = 0;
    const data = score;
    await this.team.home.log.append(() => [{ type: 'ProblemScored', data }, ...this.dueCheckpoint()]);
    onProblem?.(slot, this.batch, 'scored');
  }

  /** Goes into the log with the score that makes it due, so that no kill can come between them. */
  private dueCheckpoint(): Entry[] {
    const { start, slots } = this.batch;
    const { name, every } = start.settings.checkpoint ?? {};
    if (!every) return [];
    const trained =
      1 + [...slots.values()].filter(({ score, leftOut }) => score ?? leftOut === 'trained-before').length;
    return trained % every === 0 ? [this.checkpoint(`${name}-${trained}`)] : [];
  }

  private async setAside(slot: Slot, reason: string): Promise<void> {
    await this.team.home.log.append([{ type: 'ProblemFaulted', data: { batch: this.id, problemId: slot.id, reason } }]);
    this.options.onProblem?.(slot, this.batch, 'faulted');
  }
}

/** Takes a batch as far as it can go. Its state then says whether it finished or stopped, and why. */
export function runBatch(team: Team, id: string, options: BatchOptions): Promise<Batch> {
  return exclusively(team.home.path('batches', id), `Batch ${id}`, () => new Runner(team, id, options).run());
}
