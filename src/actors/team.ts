import { Fault } from '../errors.ts';
import type { Home } from '../events/home.ts';
import { Role } from '../events/schemas/common.ts';
import { Judge } from '../judge/judge.ts';
import type { Model } from '../model/model.ts';
import type { RunPlace } from '../projections/run/index-of-runs.ts';
import type { RunState } from '../projections/run/state.ts';
import type { Bus, Subscription } from './bus/bus.ts';
import { LocalBus } from './bus/local-bus.ts';
import { drive, type DriveOptions, type Runtime } from './coordinator/drive.ts';
import { type RunRequest, startRun } from './coordinator/start-run.ts';
import { vetPrograms } from './coordinator/vet-programs.ts';
import { hostActors } from './host.ts';
import { Learner, type LearnerOptions } from './learning/learner.ts';

export interface TeamOptions {
  home: Home;
  /** Absent for runs that are recorded or use no model. */
  model?: Model;
  learning?: LearnerOptions;
  bus?: Bus;
}

/** The four actors and a coordinator, with the judge and the networks that they share. It can carry many runs at once. */
export class Team implements Runtime {
  readonly home: Home;
  private readonly closing = new AbortController();
  private actors?: Subscription;
  private opening?: Promise<Learner>;
  private opened?: Learner;

  private constructor(
    private readonly options: TeamOptions,
    readonly bus: Bus,
    readonly judge: Judge,
  ) {
    this.home = options.home;
  }

  /** Tries the compiler and the sandbox first, so that nothing is spent on a run that could not be judged. */
  static async open(options: TeamOptions): Promise<Team> {
    const { home, model, bus = new LocalBus() } = options;
    const judge = await Judge.open();
    const missing = (await judge.check()).find(({ ok }) => !ok);
    if (missing) {
      await judge.close();
      throw new Fault(missing.detail);
    }
    if (model) void judge.warm();
    const team = new Team(options, bus, judge);
    team.actors = await hostActors(Role.options, { bus, blobs: home.blobs, judge, model, signal: team.closing.signal });
    return team;
  }

  learner(): Promise<Learner> {
    return (this.opening ??= Learner.open(this.home, this.options.learning).then((learner) => (this.opened = learner)));
  }

  /** Of each role's network, once they are in use. */
  digests(): Record<Role, string> | undefined {
    return this.opened?.digests();
  }

  async run(request: RunRequest, options?: DriveOptions): Promise<RunState> {
    // A bad skill file, too, is reported before the run starts.
    await Promise.all([
      vetPrograms(this.judge, request),
      request.useModel !== false && !request.settings?.singlePass && this.learner(),
    ]);
    return drive(await startRun(this.home, { ...request, networks: this.options.learning?.networks }), this, options);
  }

  resume(place: RunPlace, options?: DriveOptions): Promise<RunState> {
    return drive(place, this, { ...options, isResumption: true });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.actors?.close();
    await this.judge.close();
    await this.opened?.close();
  }
}
