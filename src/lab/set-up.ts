import { accessSync, constants, mkdirSync } from 'node:fs';
import { inspect } from '../actors/learning/inspect.ts';
import { messageOf } from '../errors.ts';
import { Home } from '../events/home.ts';
import { Role } from '../events/schemas/common.ts';
import { Judge } from '../judge/judge.ts';
import type { Check } from '../judge/probe.ts';
import { checkEndpoints } from '../model/client.ts';
import { describeModels, loadModelConfig } from '../model/config.ts';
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
  const skills = inspection.networks.graph.skills.filter(({ removed }) => !removed);
  return [{ ok: true, detail: `${folder}, with ${skills.length} skills` }];
}

async function checkModels(home: string, flags: ModelFlags, roles: readonly Role[]): Promise<Omit<Check, 'name'>[]> {
  const config = loadModelConfig({ flags, env: process.env, home }, roles);
  return [...describeModels(config, roles).map((detail) => ({ ok: true, detail })), ...(await checkEndpoints(config))];
}

/** Tries everything that a run needs on a process that hosts the given roles. */
export async function checkSetUp(
  home: string,
  flags: ModelFlags & { nats?: string; actors?: readonly Role[] },
): Promise<Check[]> {
  const { nats, actors = Role.options } = flags;
  const checks = await Promise.all([
    attempt('judge', checkJudge),
    attempt('home', () => checkHome(home)),
    attempt('model', async () => (actors.length > 0 ? checkModels(home, flags, actors) : [])),
    nats ? attempt('nats', async () => (await import('./set-up/hosts.ts')).checkHosts(nats, actors)) : [],
  ]);
  return checks.flat();
}
