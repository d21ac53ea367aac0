import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { solvitaJson } from './cli.ts';
import { startEndpoint } from './endpoint.ts';
import { tempFolder } from './folders.ts';
import { bestStretch } from './script.ts';

/** A folder with `problem.json`, a home, and an endpoint that the command is pointed at. */
export async function setUp(handler: Parameters<typeof startEndpoint>[0], problem: object = bestStretch, files = {}) {
  const endpoint = await startEndpoint(handler);
  onTestFinished(() => endpoint.close());
  const cwd = tempFolder({ 'problem.json': JSON.stringify(problem), ...files });
  const home = join(cwd, 'home');
  const options = { cwd, env: { ...endpoint.env, SOLVITA_HOME: home } };
  return { endpoint, cwd, home, options, json: (...args: string[]) => solvitaJson(args, options) };
}
