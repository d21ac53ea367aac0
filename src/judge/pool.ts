import pLimit, { type LimitFunction } from 'p-limit';
import { Fault } from '../errors.ts';
import { Launcher } from './launcher.ts';
import { Workspace } from './workspace.ts';

/** So many requests lie ready beyond those that run. They last the cores while this thread does other work. */
const readyRequests = 8;

interface Started {
  launcher: Launcher;
  idle: Workspace[];
}

/** Lends the workspaces of a launcher, which is started when it is first needed, and again if it dies. Work waits its turn. */
export class Pool {
  /** How many calls can be under way at once. */
  readonly size: number;
  private readonly limit: LimitFunction;
  private starting?: Promise<Started>;
  private closed?: Fault;

  constructor(
    readonly cores: number,
    private readonly launcherPath: () => Promise<string>,
  ) {
    this.size = cores + readyRequests;
    this.limit = pLimit(this.size);
  }

  use<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    return this.limit(async () => {
      const { launcher, idle } = await this.started();
      if (idle.length === this.size) launcher.hold(true);
      const workspace = idle.pop()!;
      try {
        return await work(workspace);
      } finally {
        if (idle.push(workspace) === this.size) launcher.hold(false);
        if (launcher.isAlive) workspace.shed();
      }
    });
  }

  assertOpen(): void {
    if (this.closed) throw this.closed;
  }

  async close(): Promise<void> {
    const reason = (this.closed ??= new Fault('The judge has been closed.'));
    const started = await this.starting?.catch(() => undefined);
    await started?.launcher.close(reason);
  }

  private async started(): Promise<Started> {
    this.assertOpen();
    const starting = (this.starting ??= this.start());
    const started = await starting;
    this.assertOpen();
    if (started.launcher.isAlive) return started;
    if (this.starting === starting) this.starting = undefined;
    return this.started();
  }

  private async start(): Promise<Started> {
    try {
      const launcher = await Launcher.start(await this.launcherPath(), this.cores, this.size);
      return { launcher, idle: launcher.workspaces.map((descriptor) => new Workspace(launcher, descriptor)) };
    } catch (error) {
      this.starting = undefined;
      throw error;
    }
  }
}
