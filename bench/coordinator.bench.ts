import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { NatsBus } from '../src/actors/bus/nats/nats-bus.ts';
import { Team } from '../src/actors/team.ts';
import { table } from '../src/cli/output.ts';
import { Home } from '../src/events/home.ts';
import { start } from '../src/events/log.ts';
import { startNats } from '../test/support/nats.ts';
import { smallProblem } from '../test/support/small-problem.ts';

// `npm run bench -- coordinator [RUNS]`: how many events a second one coordinator can take over NATS, when no task takes
// any time. Every run is a whole solve with a hack and a repair, and it learns. The server and the worker share the machine.

export async function run([runs = '256']: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
  const server = await startNats({ folder });
  const script = join(import.meta.dirname, 'hosts/instant-worker.ts');
  const worker = execa(process.execPath, [...process.execArgv, script, server.url], { reject: false });
  const bus = await NatsBus.connect(server.url);
  const home = new Home(join(folder, 'home'));
  const team = await Team.open({ home, bus, roles: [] });
  const events = (): number =>
    home.log.read(
      start,
      () => true,
      () => false,
    ).seq;
  async function solve(): Promise<void> {
    const { finished, stopped } = await team.run({ problem: smallProblem('p'), seed: 1 });
    if (finished?.status !== 'verified') throw new Error(stopped?.reason ?? 'A run was not verified.');
  }
  async function measure(count: number, inFlight: number): Promise<(string | number)[]> {
    const [before, began, usage] = [events(), performance.now(), process.cpuUsage()];
    await pLimit(inFlight).map(Array.from({ length: count }), solve);
    const [seconds, { user, system }] = [(performance.now() - began) / 1000, process.cpuUsage(usage)];
    const added = events() - before;
    return [inFlight, count, added, Math.round(added / seconds), Math.round((1e6 * added) / (user + system))];
  }
  try {
    await measure(32, 32);
    const rows = [await measure(Number(runs), 32), await measure(Number(runs), 256)];
    console.log(table([['in flight', 'runs', 'events', 'per second', "per second of the coordinator's CPU"], ...rows]));
  } finally {
    await team.close();
    await bus.close();
    worker.kill('SIGKILL');
    await Promise.all([worker, server.kill()]);
    rmSync(folder, { recursive: true, force: true });
  }
}
