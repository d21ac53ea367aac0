import type { Blobs } from '../../events/blobs.ts';
import type { Event } from '../../events/event.ts';
import { FailureMessage, type Message, TaskMessage } from '../../events/messages.ts';
import { Role } from '../../events/schemas/common.ts';
import { lessonId } from '../steps.ts';
import {
  type Bus,
  type Channel,
  circlingFault,
  type Lane,
  laneOf,
  type Listener,
  mostDeliveries,
  type Outcome,
  type Subscription,
  type Worker,
} from './bus.ts';

interface Run {
  listener?: Listener;
  blobs: Blobs;
  /** The steps that are queued or under way. */
  taken: Set<string>;
  answers: Map<string, Event>;
}

interface Errand {
  run: Run;
  id: string;
  role: Role;
  lane: Lane;
  deliveries: number;
  perform(worker: Worker): Promise<Outcome>;
}

/** Messages pass through JSON, so that nothing works here that would not on a wire. */
const wired = (message: Message): unknown => JSON.parse(JSON.stringify(message));

/** The bus within one process. A task starts at once: the judge and the model's client do the queueing. */
export class LocalBus implements Bus {
  private readonly runs = new Map<string, Run>();
  private readonly workers = new Map<Worker, Set<Promise<void>>>();
  private readonly waiting: Errand[] = [];

  open(name: string, listener: Listener): Channel {
    const run: Run = this.runs.get(name) ?? { blobs: listener.blobs, taken: new Set(), answers: new Map() };
    run.listener = listener;
    this.runs.set(name, run);
    const post = (id: string, role: Role, lane: Lane, perform: Errand['perform']): void => {
      const answer = run.answers.get(id);
      if (answer) return listener.onEvent(id, answer);
      if (run.taken.has(id)) return;
      run.taken.add(id);
      this.dispatch({ run, id, role, lane, deliveries: 0, perform });
    };
    return {
      send: async (role, message) => {
        const task = TaskMessage.parse(wired(message));
        const delivery = {
          blobs: run.blobs,
          notify: (text: string) => run.listener?.onNotice?.(text),
          isWanted: async () => run.listener !== undefined,
        };
        post(task.id, role, laneOf(task), (worker) => worker.perform(task, delivery));
      },
      broadcast: async (message) => {
        const failure = FailureMessage.parse(wired(message));
        for (const role of Role.options)
          post(lessonId(failure.id, role), role, 'judge', async (worker) => ({ event: worker.lesson(failure) }));
      },
      close: async (isFinished) => {
        run.listener = undefined;
        if (isFinished) this.runs.delete(name);
      },
    };
  }

  serve(worker: Worker): Subscription {
    const underWay = new Set<Promise<void>>();
    this.workers.set(worker, underWay);
    for (const errand of this.waiting.splice(0)) this.dispatch(errand);
    return {
      close: async () => {
        this.workers.delete(worker);
        await Promise.all(underWay);
      },
    };
  }

  private dispatch(errand: Errand): void {
    const { run, id, role, lane } = errand;
    if (!run.listener) return void run.taken.delete(id);
    if (errand.deliveries === mostDeliveries) return this.settle(errand, { fault: circlingFault(role, id) });
    const [worker, underWay] = [...this.workers].find(([one]) => one.role === role && one.slots[lane] > 0) ?? [];
    if (!worker || !underWay) {
      this.waiting.push(errand);
      return run.listener.onUnserved(id);
    }
    errand.deliveries++;
    const work: Promise<void> = errand
      .perform(worker)
      .then(
        (outcome) => this.settle(errand, outcome),
        () => this.dispatch(errand),
      )
      .finally(() => underWay.delete(work));
    underWay.add(work);
  }

  private settle({ run, id }: Errand, outcome: Outcome): void {
    run.taken.delete(id);
    if ('fault' in outcome) return run.listener?.onFault(id, outcome.fault);
    run.answers.set(id, outcome.event);
    run.listener?.onEvent(id, outcome.event);
  }
}
