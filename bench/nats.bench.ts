import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { table } from '../src/cli/output.ts';
import { solvita } from '../test/support/cli.ts';
import { startEndpoint } from '../test/support/endpoint.ts';
import { startNats } from '../test/support/nats.ts';
import { bestStretch, cleanSolve, replying } from '../test/support/script.ts';
import { timed } from './hosts/timing.ts';
import { median } from './process.ts';

// `npm run bench -- nats [ROUNDS]`: what NATS adds to one solve. The model is scripted and takes 1 s a call. The programs
// are new to the compile cache, as in any solve, and the largest tests (2 MB) go through the object store.

export async function run([rounds = '5']: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
  const problem = join(folder, 'problem.json');
  writeFileSync(problem, JSON.stringify(bestStretch));
  const [shared, apart] = await Promise.all([
    startNats({ folder: mkdtempSync(join(folder, 'a')) }),
    startNats({ folder: mkdtempSync(join(folder, 'b')) }),
  ]);
  const reply = replying(cleanSolve);
  const endpoint = await startEndpoint(async (request) => {
    await sleep(1000);
    return (await reply(request)).replaceAll('int main', `// ${randomUUID()}\nint main`);
  });
  const env = { ...endpoint.env, SOLVITA_HOME: join(folder, 'home') };
  const actor = solvita(['actor', 'all', '--nats', apart.url], { env });
  const ways = [
    { name: 'in one process', flags: [] },
    { name: '--nats', flags: ['--nats', shared.url] },
    { name: '--nats --actors none, and one actor', flags: ['--nats', apart.url, '--actors', 'none'] },
  ].map((way) => ({ ...way, times: [] as number[] }));
  try {
    await once(actor.stderr, 'data');
    await timed(['solve', problem], env);
    for (let round = 0; round < Number(rounds); round++) {
      for (const { flags, times } of ways)
        times.push((await timed(['solve', problem, '--seed', String(round), ...flags], env)).seconds);
    }
    const local = ways[0]!.times;
    const rows = ways.map(({ name, times }) => {
      const added = median(times.map((seconds, round) => seconds / local[round]! - 1));
      return [name, median(times).toFixed(2), `${(100 * added).toFixed(1)}%`];
    });
    console.log(table([['solve', `median of ${rounds}, s`, 'added, median of the pairs'], ...rows]));
  } finally {
    actor.kill('SIGKILL');
    await Promise.all([actor, endpoint.close(), shared.kill(), apart.kill()]);
    rmSync(folder, { recursive: true, force: true });
  }
}
