import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { table } from '../src/cli/output.ts';
import { fillDisk } from './hosts/full-disk.ts';
import { trainInStorm } from './hosts/storm.ts';

// `npm run bench -- faults [KILLS] [SEED]`: a training on five machines under kills and partitions, then a full disk.
// The model is scripted. It needs iproute2, and root or unprivileged user namespaces.

export async function run(args: string[]): Promise<void> {
  // The machine's own network and mounts are left alone: the benchmark starts itself again in namespaces of its own.
  if (!process.env.SOLVITA_BENCH_INSIDE) {
    const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user'];
    const again = [process.execPath, ...process.execArgv, process.argv[1]!, 'faults', ...args];
    const env = { SOLVITA_BENCH_INSIDE: '1', PATH: `${process.env.PATH}:/usr/sbin` };
    await execa('unshare', [...asRoot, '--net', '--mount', ...again], { stdio: 'inherit', env });
    return;
  }
  const [kills = 200, seed = 1] = args.map(Number);
  const folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
  const began = performance.now();
  const storm = await trainInStorm(folder, kills, seed);
  const { worker, coordinator, server, partition } = storm.counts;
  const seconds = Math.round((performance.now() - began) / 1000);
  const disk = await fillDisk(folder);
  console.log(
    table([
      ['kills of workers, the coordinator, the server', `${worker}, ${coordinator}, ${server}`],
      ['partitions', partition],
      ['problems finished, and verified', `${storm.scored.length} of ${storm.problems}, ${storm.verified}`],
      ['events, and those before the last kill', `${storm.events}, ${storm.eventsInStorm}`],
      ['events lost, and doubled', `${storm.lost}, ${storm.doubled}`],
      ['journalled replies, and those paid for again', `${storm.replies}, ${storm.paidAgain}`],
      ['calls lost with a killed or cut-off host', storm.calls - storm.replies - storm.paidAgain],
      ['runs stopped by a fault and taken up again', storm.faults.length],
      ['the log verifies, and a replay gives its weights', `${storm.isSound}, ${storm.replayAgrees}`],
      ['seconds', seconds],
      ['full disks after which the log verified and the run resumed', `${disk.recovered} of ${disk.tried}`],
    ]),
  );
  for (const fault of new Set(storm.faults)) console.log(fault);
  const harm =
    storm.lost + storm.doubled + storm.paidAgain + storm.problems - storm.verified + disk.tried - disk.recovered;
  if (harm > 0 || !storm.isSound || !storm.replayAgrees) throw new Error(`Harm was done. See ${folder}.`);
  rmSync(folder, { recursive: true });
}
