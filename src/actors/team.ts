import type { Home } from '../events/home.ts';
import { Role } from '../events/schemas/common.ts';
import type { Judge } from '../judge/judge.ts';
import type { Model } from '../model/model.ts';
import type { RunPlace } from '../projections/run/index-of-runs.ts';
import type { RunState } from '../projections/run/state.ts';
import type { Bus, Subscription } from './bus/bus.ts';
import { LocalBus } from './bus/local-bus.ts';
import { drive, type DriveOptions, type Runtime } from './coordinator/drive.ts';
import { type RunRequest, startRun } from './coordinator/start-run.ts';
import { vetPrograms } from './coordinator/vet-programs.ts';
import { hostActors, openJudge } from './host.ts';
import { Learner, type LearnerOptions } from './learning/learner.ts';

export interface TeamOptions {
  home: Home;
  /** Absent for runs that are recorded or use no model. */
  model?: Model;
  learning?: LearnerOptions;
  /** Default: one within this process. Whoever opened it closes it. */
  bus?: Bus;
  /** The roles that this process hosts (default: all). The others must be served elsewhere on the bus. */
  roles?: readonly Role[];
}

/** The four actors and a coordinator, with the judge and the networks that they share. It can carry many runs at once. */
export class Team implements Runtime {
  readonly home: Home;
  private readonly closing = new AbortController();
  private readonly runs = new Set<string>();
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

  static async open(options: TeamOptions): Promise<Team> {
    const { model, bus = new LocalBus(), roles = Role.options } = options;
    const judge = await openJudge();
    if (model) void judge.warm();
    const team = new Team(options, bus, judge);
    const outlasts = (run: string): boolean => !team.runs.has(run);
    team.actors = hostActors(roles, { bus, judge, model, signal: team.closing.signal, outlasts });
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
    const [vetted] = await Promise.all([
      vetPrograms(this.judge, request),
      request.useModel !== false && !request.settings?.singlePass && this.learner(),
    ]);
    const { networks, policy } = this.options.learning ?? {};
    return this.drive(await startRun(this.home, { ...vetted, networks, policy }), options);
  }

  resume(place: RunPlace, options?: DriveOptions): Promise<RunState> {
    return this.drive(place, { ...options, isResumption: true });
  }

  /** Abandons the work on its own runs. A call that it is paying for on another coordinator's behalf is finished. */
  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.actors?.close(), this.judge.close()]);
    await this.opened?.close();
  }

  private drive(place: RunPlace, options?: DriveOptions): Promise<RunState> {
    this.runs.add(place.run);
    return drive(place, this, options);
  }
}
