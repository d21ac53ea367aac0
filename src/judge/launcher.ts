import { closeSync, openSync, writeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { execa, type ResultPromise } from 'execa';
import { Fault } from '../errors.ts';
import type { Outcome } from './job.ts';

// The launcher's descriptors, as native/launcher.c lays them out. A workspace is known by its first.
const queueDescriptor = 5;
const firstWorkspace = 6;
const filesPerWorkspace = 8;

const explanations: Record<string, string> = {
  landlock:
    'Landlock is not available. It needs Linux 5.13 or later with "landlock" among the security modules (lsm=), and Docker 23 or later',
  seccomp: 'seccomp filters are not available',
  stack: 'the host does not allow a stack as large as the memory limit. Raise its hard limit (ulimit -Hs)',
  open: 'a test file cannot be opened',
  exec: 'the program cannot be started. Is the cache ($SOLVITA_CACHE) on a file system mounted noexec?',
};

/** The first reply names no workspace, and says that the launcher is ready. */
type Reply = { workspace?: number } & ({ outcomes: Outcome[] } | { step: string; reason: string });

/** A running native/launcher.c. It serves the requests of its workspaces in turn, one on each core. */
export class Launcher {
  readonly workspaces: number[];
  private readonly child: ResultPromise;
  private readonly opened = new Map<number, number>();
  private readonly waiting = new Map<Reply['workspace'], (reply: Reply | Fault) => void>();
  private ending?: Fault;

  private constructor(path: string, cores: number, workspaces: number) {
    this.workspaces = Array.from({ length: workspaces }, (_, index) => firstWorkspace + index * filesPerWorkspace);
    // The launcher kills its jobs when its stdin closes, which a signal from execa would prevent.
    const options = { env: {}, extendEnv: false, buffer: false, reject: false, cleanup: false, cwd: '/' };
    this.child = execa(path, [String(cores), String(workspaces)], options);
    let unfinished = '';
    let complaint = '';
    this.child.stdout?.on('data', (chunk: Buffer) => {
      const lines = (unfinished + chunk.toString()).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) this.take(JSON.parse(line) as Reply);
    });
    this.child.stderr?.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
    void this.child.then(({ shortMessage }) => {
      this.ending ??= new Fault(`The sandbox stopped: ${complaint.trim() || shortMessage}`);
      for (const settle of this.waiting.values()) settle(this.ending);
      for (const fd of this.opened.values()) closeSync(fd);
    });
  }

  static async start(path: string, cores: number, workspaces: number): Promise<Launcher> {
    const launcher = new Launcher(path, cores, workspaces);
    await launcher.reply(undefined);
    return launcher;
  }

  get isAlive(): boolean {
    return this.ending === undefined;
  }

  /** This process's descriptor for one of the launcher's. */
  open(descriptor: number): number {
    if (this.ending) throw this.ending;
    const fd = this.opened.get(descriptor) ?? openSync(`/proc/${this.child.pid}/fd/${descriptor}`, 'r+');
    this.opened.set(descriptor, fd);
    return fd;
  }

  async request(workspace: number, text: string): Promise<Outcome[]> {
    writeSync(this.open(workspace), text, 0);
    writeSync(this.open(queueDescriptor), Int32Array.of(workspace));
    const reply = await this.reply(workspace);
    if ('outcomes' in reply) return reply.outcomes;
    throw new Fault(
      `The sandbox failed (${reply.step}: ${reply.reason}): ${explanations[reply.step] ?? 'no job was run'}.`,
    );
  }

  /** Whether this process must wait for the launcher before it can exit. */
  hold(isHeld: boolean): void {
    const { stdin, stdout, stderr } = this.child;
    for (const handle of [this.child, stdin as Socket, stdout as Socket, stderr as Socket])
      handle[isHeld || this.ending ? 'ref' : 'unref']();
  }

  async close(reason: Fault): Promise<void> {
    this.ending ??= reason;
    this.hold(true);
    this.child.stdin?.end();
    await this.child;
  }

  private reply(workspace: Reply['workspace']): Promise<Reply> {
    return new Promise((resolve, reject) =>
      this.waiting.set(workspace, (reply) => (reply instanceof Fault ? reject(reply) : resolve(reply))),
    );
  }

  private take(reply: Reply): void {
    this.waiting.get(reply.workspace)?.(reply);
    this.waiting.delete(reply.workspace);
  }
}
