import pLimit, { type LimitFunction } from 'p-limit';
import { Fault } from '../errors.ts';
import { Launcher } from './launcher.ts';

/** At most one launcher per core, each started when it is first needed. Work waits its turn. */
export class Pool {
  private readonly limit: LimitFunction;
  private readonly all = new Set<Launcher>();
  private readonly idle: Launcher[] = [];
  private closed?: Fault;

  constructor(
    size: number,
    private readonly launcherPath: () => Promise<string>,
  ) {
    this.limit = pLimit(size);
  }

  use<Result>(work: (launcher: Launcher) => Promise<Result>): Promise<Result> {
    return this.limit(async () => {
      this.assertOpen();
      const launcher = this.takeIdle() ?? (await this.start());
      launcher.hold(true);
      try {
        return await work(launcher);
      } finally {
        this.release(launcher);
      }
    });
  }

  assertOpen(): void {
    if (this.closed) throw this.closed;
  }

  async close(): Promise<void> {
    const reason = (this.closed ??= new Fault('The judge has been closed.'));
    await Promise.all([...this.all].map((launcher) => launcher.close(reason)));
  }

  private async start(): Promise<Launcher> {
    const launcher = await Launcher.start(await this.launcherPath());
    this.all.add(launcher);
    if (this.closed) await launcher.close(this.closed);
    this.assertOpen();
    return launcher;
  }

  private takeIdle(): Launcher | undefined {
    const launcher = this.idle.pop();
    if (!launcher || launcher.alive) return launcher;
    this.all.delete(launcher);
    void launcher.close(new Fault('The sandbox stopped.'));
    return this.takeIdle();
  }

  private release(launcher: Launcher): void {
    if (this.closed) return;
    this.idle.push(launcher);
    launcher.hold(false);
  }
}
