import { addAbortListener } from 'node:events';
import { debug } from '../../diagnostics.ts';
import { messageOf } from '../../errors.ts';
import type { DataOf, Logged } from '../../events/event.ts';
import { exclusively } from '../../events/exclusively.ts';
import type { Home } from '../../events/home.ts';
import type { RunPlace } from '../../projections/run/index-of-runs.ts';
import type { RunState } from '../../projections/run/state.ts';
import { seedOf } from '../../random.ts';
import type { Bus, Channel, Listener } from '../bus/bus.ts';
import type { Learner } from '../learning/learner.ts';
import type { Step } from '../steps.ts';
import { type Budget, spentLimit, stopFor, timeLimit } from './budget.ts';
import { decide } from './decide.ts';
import { RunJournal } from './run-journal.ts';

export interface DriveOptions {
  /** Limits on the run as a whole, what it spent before a resumption included. */
  budget?: Budget;
  /** A limit that several runs share: why no further call may start, if so. */
  sharedLimit?: () => string | undefined;
  /** Stops the run at once. A reason that is a string is a limit's message; any other is an interrupt. */
  signal?: AbortSignal;
  /** Judges the run's programs on hidden tests, once the result is fixed. */
  grade?: (state: RunState) => Promise<DataOf<'ProgramsGraded'>>;
  isResumption?: boolean;
  /** The steps that are under way, whenever they change. */
  onSteps?: (steps: Step[], state: RunState) => void;
  onEvent?: (event: Logged, state: RunState) => void;
  onNotice?: (text: string) => void;
}

export interface Runtime {
  home: Home;
  bus: Bus;
  /** Opened on the first choice, so that a run with none does not pay for it. */
  learner(): Promise<Pick<Learner, 'choose'>>;
}

const isQuestion = (step: Step): boolean => step.kind === 'task' && step.turn !== undefined && !step.turn.reply;

/** Performs what `decide` asks for and appends what comes of it, until the run finishes or must stop. */
class Driver {
  private readonly underWay = new Map<string, Step>();
  /** Once set, no new step starts, but replies that are being paid for are still awaited and journalled. */
  private stop: DataOf<'RunStopped'> | undefined;
  private wake = (): void => {};

  constructor(
    private readonly journal: RunJournal,
    private readonly runtime: Runtime,
    private readonly options: DriveOptions,
  ) {}

  async run(): Promise<RunState> {
    const { journal, options } = this;
    if (options.isResumption) await journal.append({ type: 'RunResumed', data: {} });
    const channel = this.runtime.bus.open(journal.state.run, this.listener());
    // An interrupt and the time limit do not wait for calls under way.
    const signals = [
      timeLimit(options.budget ?? {}, journal.state.spend.ms),
      ...(options.signal ? [options.signal] : []),
    ];
    const listeners = signals.map((signal) => addAbortListener(signal, () => this.wake()));
    try {
      while (!journal.state.finished) {
        const changed = new Promise<void>((resolve) => (this.wake = resolve));
        const reason: unknown = signals.find(({ aborted }) => aborted)?.reason;
        if (reason !== undefined) this.stop ??= stopFor(reason);
        if (reason !== undefined || !this.advance(channel)) break;
        await changed;
      }
    } finally {
      for (const listener of listeners) listener[Symbol.dispose]();
      await channel.close(journal.state.finished !== undefined);
    }
    if (this.stop) await journal.append({ type: 'RunStopped', data: this.stop });
    return journal.state;
  }

  /** Starts what can be started, and says whether anything is left to wait for. */
  private advance(channel: Channel): boolean {
    const { state } = this.journal;
    const { budget = {}, sharedLimit } = this.options;
    const wanted = decide(state);
    for (const [id, step] of this.underWay) {
      if (step.kind === 'broadcast' ? !wanted.some((other) => other.id === id) : state.done[id])
        this.underWay.delete(id);
    }
    if (this.stop) return [...this.underWay.values()].some(isQuestion);

    const limit = spentLimit(budget, state.spend) ?? sharedLimit?.();
    const fresh = wanted.filter((step) => !this.underWay.has(step.id) && !(limit !== undefined && isQuestion(step)));
    for (const step of fresh) {
      this.underWay.set(step.id, step);
      this.perform(step, channel).catch((error: unknown) => this.fail(error, step.id));
    }
    this.options.onSteps?.([...this.underWay.values()], state);
    if (this.underWay.size === 0 && limit !== undefined) this.stop = { cause: 'limit', reason: limit };
    return this.underWay.size > 0;
  }

  private async perform(step: Step, channel: Channel): Promise<void> {
    const { journal, runtime } = this;
    const { run, start } = journal.state;
    const { id } = step;
    debug('step', { run, id, kind: step.kind });
    switch (step.kind) {
      case 'task':
        return channel.send(step.role, { run, id, job: step.job, task: step.task, turn: step.turn });
      case 'broadcast':
        return channel.broadcast({ ...step.failure, run, id });
      case 'choose':
        await (
          await runtime.learner()
        ).choose({ run, id, seed: seedOf(start.seed, id), request: step.request, signal: this.options.signal });
        journal.catchUp();
        break;
      case 'grade':
        await journal.append({
          type: 'ProgramsGraded',
          id,
          data: (await this.options.grade?.(journal.state)) ?? { programs: [], trueTags: [] },
        });
        break;
      case 'record':
        await journal.append({ ...step.event, id });
    }
    this.wake();
  }

  private listener(): Listener {
    const { journal, options } = this;
    return {
      blobs: this.runtime.home.blobs,
      onEvent: (id, event) =>
        void journal.append({ ...event, id }).then(
          () => this.wake(),
          (error: unknown) => this.fail(error, id),
        ),
      onFault: (id, reason) => {
        if (!journal.state.done[id]) this.fail(reason, id);
      },
      // A stopping run waits only for replies that someone is paying for.
      onUnserved: (id) => {
        if (this.stop && this.underWay.delete(id)) this.wake();
      },
      onNotice: options.onNotice,
    };
  }

  private fail(error: unknown, id: string): void {
    this.underWay.delete(id);
    this.stop ??= { cause: 'fault', reason: messageOf(error) };
    this.wake();
  }
}

/** Takes a run as far as it can go. Its state then says whether it finished or stopped, and why. */
export function drive(place: RunPlace, runtime: Runtime, options: DriveOptions = {}): Promise<RunState> {
  return exclusively(runtime.home.path('runs', place.run), `Run ${place.run}`, () => {
    const journal = new RunJournal(runtime.home, place);
    journal.onEvent = options.onEvent;
    return journal.following(() => new Driver(journal, runtime, options).run());
  });
}
