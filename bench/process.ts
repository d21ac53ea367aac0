import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { packagePath } from '../src/package-path.ts';

const reportPeak = `data:text/javascript,import { readFileSync, writeSync } from 'node:fs';
process.on('exit', () => writeSync(3, /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]));`;

/** The user and system time of this process's finished children, which Linux counts in hundredths of a second. */
export function childrenCpuMs(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]!.split(' ');
  return 10 * (Number(fields[13]) + Number(fields[14]));
}

/** A new Node process, with its times and, if asked, its peak resident memory. */
export async function measured(
  args: string[],
  withPeak = true,
  place: { cwd?: string; env?: Record<string, string> } = {},
) {
  const before = childrenCpuMs();
  const result = await execa(process.execPath, [...(withPeak ? ['--import', reportPeak] : []), ...args], {
    ...place,
    reject: false,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const { exitCode, stdout, stderr, durationMs } = result;
  const peakMb = Math.round(Number(result.stdio[3]) / 1024);
  return { exitCode, stdout, stderr, ms: Math.round(durationMs), cpuMs: childrenCpuMs() - before, peakMb };
}

export const command = packagePath('dist/solvita.js');

export async function inScratch(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;
