import { fstatSync, ftruncateSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Data } from '../problems/problem.ts';
import { type Bytes, bytesOfDescriptor } from './bytes.ts';
import { encodeRequest, type Job, mebibyte, type Outcome } from './job.ts';
import type { Launcher } from './launcher.ts';

const memoryFiles = ['input', 'answer', 'stdout', 'stderr', 'juryStdout', 'juryStderr', 'feedback'] as const;
export type MemoryFile = (typeof memoryFiles)[number];

/** The request is file 0. */
const numberOf = (file: MemoryFile): number => 1 + memoryFiles.indexOf(file);

/** The name by which a job is given a file of its workspace. */
export const pathOf = (file: MemoryFile): string => String(numberOf(file));

/** A set of the launcher's files in memory. It serves one request at a time. */
export class Workspace {
  private largestBytes = 0;

  constructor(
    private readonly launcher: Launcher,
    private readonly firstDescriptor: number,
  ) {}

  async launch<Jobs extends [Job] | [Job, Job]>(...jobs: Jobs): Promise<{ [Index in keyof Jobs]: Outcome }> {
    const outcomes = await this.launcher.request(this.firstDescriptor, encodeRequest(jobs));
    for (const { stdoutBytes, stderrBytes } of outcomes)
      this.largestBytes = Math.max(this.largestBytes, stdoutBytes, stderrBytes);
    return outcomes as { [Index in keyof Jobs]: Outcome };
  }

  /** A path from which a job can read the data. */
  stage(file: MemoryFile, data: Data): string {
    if (typeof data !== 'string') return resolve(data.path);
    const fd = this.open(file);
    ftruncateSync(fd, writeSync(fd, data, 0));
    this.largestBytes = Math.max(this.largestBytes, data.length);
    return pathOf(file);
  }

  /** Valid until the next request. */
  bytes(file: MemoryFile, size = fstatSync(this.open(file)).size): Bytes {
    return bytesOfDescriptor(this.open(file), size);
  }

  /** Gives back the memory of large files, which would otherwise stay until the workspace's next use. */
  shed(): void {
    if (this.largestBytes > mebibyte) for (const file of memoryFiles) ftruncateSync(this.open(file));
    this.largestBytes = 0;
  }

  private open(file: MemoryFile): number {
    return this.launcher.open(this.firstDescriptor + numberOf(file));
  }
}
