import { closeSync, fstatSync, ftruncateSync, openSync, writeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { resolve } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { Fault } from '../errors.ts';
import type { Data } from '../problems/problem.ts';
import { type Bytes, bytesOfDescriptor } from './bytes.ts';
import { encodeRequest, type Job, type Outcome } from './job.ts';

const memoryFiles = ['input', 'answer', 'stdout', 'stderr', 'juryStdout', 'juryStderr', 'feedback'] as const;
export type MemoryFile = (typeof memoryFiles)[number];

const descriptorOf = (file: MemoryFile): number => 3 + memoryFiles.indexOf(file);

/** The path by which the launcher opens one of its files in memory. */
export const pathOf = (file: MemoryFile): string => `/proc/self/fd/${descriptorOf(file)}`;

const failures: Record<string, string> = {
  landlock:
    'Landlock is not available. It needs Linux 5.13 or later with "landlock" among the security modules (lsm=), and Docker 23 or later',
  seccomp: 'seccomp filters are not available',
  stack: 'the host does not allow a stack as large as the memory limit. Raise its hard limit (ulimit -Hs)',
  open: 'a test file cannot be opened',
  exec: 'the program cannot be started. Is the cache ($SOLVITA_CACHE) on a file system mounted noexec?',
};

type Reply = Outcome[] | { step: string; reason: string };

/** One running native/launcher.c, with its files in memory. It serves one request at a time. */
export class Launcher {
  private readonly child: ResultPromise;
  private readonly descriptors = new Map<MemoryFile, number>();
  private waiting?: { resolve: (reply: Reply) => void; reject: (error: Error) => void };
  private ending?: Fault;

  private constructor(path: string) {
    // The launcher kills its job when its stdin closes, which a signal from execa would prevent.
    this.child = execa(path, { env: {}, extendEnv: false, buffer: false, reject: false, cleanup: false, cwd: '/' });
    let received = '';
    let complaint = '';
    this.child.stdout?.on('data', (chunk: Buffer) => {
      received += chunk.toString();
      if (!received.endsWith('\n')) return;
      this.waiting?.resolve(JSON.parse(received) as Reply);
      received = '';
    });
    this.child.stderr?.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
    void this.child.then(({ shortMessage }) => {
      this.ending ??= new Fault(`The sandbox stopped: ${complaint.trim() || shortMessage}`);
      this.waiting?.reject(this.ending);
    });
  }

  static async start(path: string): Promise<Launcher> {
    const launcher = new Launcher(path);
    await launcher.reply();
    return launcher;
  }

  get alive(): boolean {
    return this.ending === undefined;
  }

  async launch<Jobs extends [Job] | [Job, Job]>(...jobs: Jobs): Promise<{ [Index in keyof Jobs]: Outcome }> {
    if (this.ending) throw this.ending;
    this.child.stdin?.write(encodeRequest(jobs));
    const reply = await this.reply();
    if (Array.isArray(reply)) return reply as { [Index in keyof Jobs]: Outcome };
    throw new Fault(
      `The sandbox failed (${reply.step}: ${reply.reason}): ${failures[reply.step] ?? 'no job was run'}.`,
    );
  }

  /** A path from which the launcher can read the data. */
  stage(file: MemoryFile, data: Data): string {
    if (typeof data !== 'string') return resolve(data.path);
    const fd = this.open(file);
    ftruncateSync(fd, writeSync(fd, data, 0));
    return pathOf(file);
  }

  /** Valid until the next request. */
  bytes(file: MemoryFile, size = fstatSync(this.open(file)).size): Bytes {
    return bytesOfDescriptor(this.open(file), size);
  }

  /** Whether this process must wait for the launcher before it can exit. */
  hold(held: boolean): void {
    const { stdin, stdout, stderr } = this.child;
    for (const handle of [this.child, stdin as Socket, stdout as Socket, stderr as Socket])
      handle[held ? 'ref' : 'unref']();
  }

  async close(reason: Fault): Promise<void> {
    this.ending ??= reason;
    this.hold(true);
    this.child.stdin?.end();
    await this.child;
    for (const fd of this.descriptors.values()) closeSync(fd);
    this.descriptors.clear();
  }

  private open(file: MemoryFile): number {
    if (this.ending) throw this.ending;
    const fd = this.descriptors.get(file) ?? openSync(`/proc/${this.child.pid}/fd/${descriptorOf(file)}`, 'r+');
    this.descriptors.set(file, fd);
    return fd;
  }

  private reply(): Promise<Reply> {
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }
}
