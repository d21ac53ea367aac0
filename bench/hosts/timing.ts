import { solvitaJson } from '../../test/support/cli.ts';
import { childrenCpuMs } from '../process.ts';

/** Runs a command that must succeed. */
export async function timed(args: string[], env: Record<string, string>) {
  const [began, before] = [performance.now(), childrenCpuMs()];
  const { exitCode, stderr, json } = await solvitaJson(args, { env });
  if (exitCode !== 0) throw new Error(stderr);
  return { json, seconds: (performance.now() - began) / 1000, cpuSeconds: (childrenCpuMs() - before) / 1000 };
}
