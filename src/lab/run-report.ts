import { RunJournal } from '../actors/coordinator/run-journal.ts';
import type { DataOf, Logged } from '../events/event.ts';
import type { Home } from '../events/home.ts';
import type { Code } from '../events/schemas/programs.ts';
import { type Limits, limitsOf, PublicProblem } from '../problems/problem.ts';
import type { Slot } from '../projections/batch/batches.ts';
import { type ProblemResult, problemResultOf } from '../projections/batch/results.ts';
import { type Evidence, evidenceOf } from '../projections/run/evidence.ts';
import type { RunEntry } from '../projections/run/index-of-runs.ts';
import { resultOf, type RunResult } from '../projections/run/result.ts';
import { callOf, type RunState } from '../projections/run/state.ts';
import { type Span, Timeline } from './run-report/timeline.ts';

/** One attempt at a question to the model. */
export interface CallRecord extends DataOf<'ModelReplied'> {
  seq: number;
  name: string;
  /** Why the reply was refused. */
  rejection?: string;
}

/** All that a run did. Large texts are named by hash. */
export interface RunReport extends Evidence, Pick<RunEntry, 'run' | 'status' | 'goal' | 'batch' | 'startedAt'> {
  title: string;
  statement: RunState['start']['statement'];
  limits: Limits;
  result: RunResult;
  /** On the hidden tests, once its batch has scored it. */
  scored?: ProblemResult;
  plans: RunState['plans'];
  /** The programs that the tests rest on. */
  jury: { name: string; code: Code }[];
  calls: CallRecord[];
  timeline: Span[];
}

function juryOf({ suite, attempts, arbiter }: RunState): RunReport['jury'] {
  const parts = Object.entries({ ...(suite ?? attempts.at(-1))?.kit, arbiter });
  return parts.flatMap(([name, code]) => (code ? [{ name, code }] : []));
}

/** Reads one run, and reads on from where it stopped whenever it is asked again. */
export class RunReporter {
  private readonly calls: CallRecord[] = [];
  private readonly timeline = new Timeline();
  private readonly journal: RunJournal;
  private readonly limits: Limits;

  /** `entry` is the run's own in the index, which whoever follows the index keeps up to date. */
  constructor(
    home: Home,
    private readonly entry: RunEntry,
  ) {
    this.journal = new RunJournal(home, entry, (event, state) => this.see(event, state));
    this.limits = limitsOf(PublicProblem.parse(JSON.parse(home.blobs.read(this.journal.state.start.problem))));
  }

  /** `slot` is the run's place in its batch. */
  report(slot?: Slot): RunReport {
    this.journal.catchUp();
    const { state } = this.journal;
    const { run, status, goal, batch, startedAt, title, problemId } = this.entry;
    return {
      run,
      status,
      goal,
      batch,
      startedAt,
      title: title ?? problemId,
      statement: state.start.statement,
      limits: this.limits,
      result: resultOf(state),
      scored: slot?.score && slot.hiddenTests > 0 ? problemResultOf(slot) : undefined,
      plans: state.plans,
      jury: juryOf(state),
      calls: this.calls,
      timeline: this.timeline.spans(state),
      ...evidenceOf(state),
    };
  }

  private see(event: Logged, state: RunState): void {
    this.timeline.see(event, state);
    const name = callOf(event.id ?? '');
    if (event.type === 'ModelReplied') this.calls.push({ ...event.data, seq: event.seq, name });
    const call = this.calls.findLast((made) => made.name === name);
    if (call && event.type === 'ReplyRejected') call.rejection = event.data.reason;
  }
}
