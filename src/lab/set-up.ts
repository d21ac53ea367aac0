import { accessSync, constants, mkdirSync } from 'node:fs';
import { inspect } from '../actors/learning/inspect.ts';
import { messageOf } from '../errors.ts';
import { Home } from '../events/home.ts';
import { Judge } from '../judge/judge.ts';
import type { Check } from '../judge/probe.ts';
import { checkEndpoints } from '../model/client.ts';
import { loadModelConfig } from '../model/config.ts';
import type { ModelFlags } from '../model/model.ts';

async function attempt(name: string, check: () => Promise<Omit<Check, 'name'>[]>): Promise<Check[]> {
  const results = await check().catch((error: unknown) => [{ ok: false, detail: messageOf(error) }]);
  return results.map((result) => ({ name, ...result }));
}

async function checkJudge(): Promise<Check[]> {
  const judge = await Judge.open();
  return judge.check().finally(() => judge.close());
}

async function checkHome(folder: string): Promise<Omit<Check, 'name'>[]> {
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  const inspection = await inspect(new Home(folder));
  inspection.updateLibrary();
  return [{ ok: true, detail: `${folder}, with ${inspection.networks.graph.skills.length} skills` }];
}

/** Tries everything that a run needs. */
export async function checkSetUp(home: string, flags: ModelFlags): Promise<Check[]> {
  const checks = await Promise.all([
    attempt('judge', checkJudge),
    attempt('home', () => checkHome(home)),
    attempt('model', async () => checkEndpoints(loadModelConfig({ flags, env: process.env, home }))),
  ]);
  return checks.flat();
}
