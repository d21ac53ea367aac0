import { readFileSync } from 'node:fs';
import { solvitaJson } from '../../test/support/cli.ts';

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** The CPU time of the children that have ended, and of theirs. The kernel counts it in hundredths. */
function childSeconds(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8').replace(/.*\) /s, '').split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

/** Runs a command that must succeed. */
export async function timed(args: string[], env: Record<string, string>) {
  const [began, before] = [performance.now(), childSeconds()];
  const { exitCode, stderr, json } = await solvitaJson(args, { env });
  if (exitCode !== 0) throw new Error(stderr);
  return { json, seconds: (performance.now() - began) / 1000, cpuSeconds: childSeconds() - before };
}
